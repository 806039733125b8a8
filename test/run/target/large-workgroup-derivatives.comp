// what: a workgroup past the limit keeps its groups of four for derivatives
// options: --target core
// refused-as-spirv: maxComputeInvocationsPerWorkgroup
// storage 0:0 u32 0
// expect 0:0 u32 540
#version 460
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 18, local_size_y = 15, local_size_z = 2) in;
layout(derivative_group_linearNV) in;
layout(binding = 0) buffer Out { uint agree; };
void main() {
  float index = float(gl_LocalInvocationIndex);
  atomicAdd(agree, uint(vec2(dFdxFine(index), dFdyFine(index)) == vec2(1, 2)));
}
