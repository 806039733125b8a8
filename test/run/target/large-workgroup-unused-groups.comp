// what: a workgroup past the limit shrinks to any size if nothing uses its derivative groups
// options: --target core
// storage 0:0 u32 0
// expect 0:0 u32 52326
#version 460
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 18, local_size_y = 18) in;
layout(derivative_group_quadsNV) in;
layout(binding = 0) buffer Out { uint sum; };
void main() { atomicAdd(sum, gl_LocalInvocationIndex); }
