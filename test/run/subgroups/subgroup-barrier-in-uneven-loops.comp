#version 450
// what: subgroups pass their barriers different numbers of times, and some return first; each hands a count from its first lane to the others
// dispatch: 1 1 1
// storage 0:0 u32 9*32
// expect 0:0 u32 0*32
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint error[]; };
shared uint counts[32];
void main() {
  error[gl_LocalInvocationIndex] = 0u;
  if (gl_SubgroupID == 2u) return;
  uint rounds = gl_SubgroupID + 1u;
  uint sum = 0u;
  for (uint i = 1u; i <= rounds; ++i) {
    if (subgroupElect()) counts[gl_SubgroupID] = i;
    subgroupMemoryBarrierShared();
    subgroupBarrier();
    sum += counts[gl_SubgroupID];
    subgroupBarrier();
  }
  error[gl_LocalInvocationIndex] = sum - rounds * (rounds + 1u) / 2u;
}
