// what: under linear derivative groups, a quad of lanes has four local indices in a row, across the ends of rows too
// dispatch: 1 2 1
// storage 0:0 u32 0*7
// expect 0:0 u32 72 72 72 72 72 72 2556
#version 460
#extension GL_NV_compute_shader_derivatives : require
#extension GL_KHR_shader_subgroup_quad : require
layout(local_size_x = 3, local_size_y = 6, local_size_z = 2) in;
layout(derivative_group_linearNV) in;
layout(binding = 0) buffer Out { uint agree[6]; uint sum; };
void count(uint which, bool holds) { atomicAdd(agree[which], uint(holds)); }
void main() {
  uvec3 id = gl_LocalInvocationID;
  uint index = gl_LocalInvocationIndex;
  count(0, subgroupQuadSwapVertical(index) == (index ^ 2));
  count(1, subgroupQuadBroadcast(index, 1) == (index & ~3u) + 1);
  count(2, (gl_SubgroupInvocationID & 3) == (index & 3));
  count(3, index == (id.z * 6 + id.y) * 3 + id.x && all(lessThan(id, gl_WorkGroupSize)));
  count(4, gl_GlobalInvocationID == gl_WorkGroupID * gl_WorkGroupSize + id);
  float height = float(index * index);
  count(5, abs(dFdyFine(height)) == abs(subgroupQuadSwapVertical(height) - height));
  atomicAdd(sum, gl_WorkGroupID.y * 36 + index);
}
