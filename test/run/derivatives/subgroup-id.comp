// what: a square of a quad derivative group lies in one subgroup, so the subgroup's id has no slope
// storage 0:0 u32 0
// expect 0:0 u32 128
#version 460
#extension GL_NV_compute_shader_derivatives : require
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 64, local_size_y = 2) in;
layout(derivative_group_quadsNV) in;
layout(binding = 0) buffer Out { uint agree; };
void main() { atomicAdd(agree, uint(dFdyFine(float(gl_LocalInvocationID.y + 100 * gl_SubgroupID)) == 1)); }
