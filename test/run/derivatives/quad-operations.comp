// what: under quad derivative groups, quad operations and shuffles work on the same 2 by 2 squares as derivatives
// dispatch: 1 2 1
// storage 0:0 u32 0*8
// expect 0:0 u32 96 96 96 96 96 96 96 4560
#version 460
#extension GL_NV_compute_shader_derivatives : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 6, local_size_y = 4, local_size_z = 2) in;
layout(derivative_group_quadsNV) in;
layout(binding = 0) buffer Out { uint agree[7]; uint sum; };
void count(uint which, bool holds) { atomicAdd(agree[which], uint(holds)); }
void main() {
  uvec3 id = gl_LocalInvocationID;
  uint index = gl_LocalInvocationIndex;
  count(0, subgroupQuadSwapVertical(id) == (id ^ uvec3(0, 1, 0)));
  count(1, subgroupQuadSwapHorizontal(id) == (id ^ uvec3(1, 0, 0)));
  count(2, subgroupQuadBroadcast(id, 2) == uvec3(id.x & ~1u, id.y | 1u, id.z));
  count(3, subgroupShuffleXor(id, 3) == (id ^ uvec3(1, 1, 0)));
  count(4, index == (id.z * 4 + id.y) * 6 + id.x);
  count(5, gl_GlobalInvocationID == gl_WorkGroupID * gl_WorkGroupSize + id);
  float height = float(index * index);
  count(6, abs(dFdyFine(height)) == abs(subgroupQuadSwapVertical(height) - height));
  atomicAdd(sum, gl_WorkGroupID.y * 48 + index);
}
