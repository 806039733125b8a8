// what: a subgroup holds whole squares of a quad derivative group, which a vote and the lane's number show
// storage 0:0 u32 0*2
// expect 0:0 u32 128 128
#version 460
#extension GL_NV_compute_shader_derivatives : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 64, local_size_y = 2) in;
layout(derivative_group_quadsNV) in;
layout(binding = 0) buffer Out { uint agree[2]; };
void main() {
  uvec2 id = gl_LocalInvocationID.xy;
  atomicAdd(agree[0], uint(subgroupAny(id.y == 1)));
  atomicAdd(agree[1], uint((gl_SubgroupInvocationID & 3) == (id.x & 1) + 2 * id.y));
}
