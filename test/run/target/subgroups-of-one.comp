// what: Without subgroups, a reduction that suits any subgroup size still gives its sum.
// options: --target core --allow=subgroups
// storage 0:0 u32 0*2
// expect 0:0 u32 120 1
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) buffer Out { uint total, size; };
shared uint partial[16];

void main() {
  uint sum = subgroupAdd(gl_LocalInvocationIndex);
  if (subgroupElect()) partial[gl_SubgroupID] = sum + subgroupExclusiveAdd(5u);
  barrier();
  if (gl_LocalInvocationIndex != 0) return;
  for (uint i = 0; i < gl_NumSubgroups; ++i) total += partial[i];
  size = gl_SubgroupSize;
}
