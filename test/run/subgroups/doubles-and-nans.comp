// what: Doubles add up exactly across invocations, and a number wins over a NaN in a scan.
// storage 0:0 hex 00400000 41d00000 f32 nan 3 nan 1
// storage 0:1 u32 77*6
// expect 0:1 hex 00400000 41f00000 f32 _ 3 3 1

#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
layout(binding = 0) readonly buffer In { double term; float x[4]; };
layout(binding = 1) buffer Out { double total; float least[4]; };

void main() {
  total = subgroupAdd(term);
  least[gl_SubgroupInvocationID] = subgroupInclusiveMin(x[gl_SubgroupInvocationID]);
}
