// what: Without the language feature, subgroups still have the ids from 0 up, one each.
// options: --target-features subgroups
// storage 0:0 u32 0*2
// expect 0:0 u32 72 72
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 72) in;
layout(binding = 0) buffer Out { uint alike, counted; };
shared uint sizes[72];

void main() {
  uint size = subgroupAdd(1u);
  if (subgroupElect()) sizes[gl_SubgroupID] = size;
  if (subgroupMax(gl_SubgroupID) == subgroupMin(gl_SubgroupID)) atomicAdd(alike, 1);
  barrier();
  if (gl_LocalInvocationIndex != 0) return;
  for (uint i = 0; i < gl_NumSubgroups; ++i) counted += sizes[i];
}
