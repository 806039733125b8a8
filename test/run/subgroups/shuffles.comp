// what: Shuffles take bools, and masks and distances that differ between invocations.
// storage 0:0 u32 0*13
// expect 0:0 u32 64*13

#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_quad : require
layout(local_size_x = 64) in;
layout(set = 0, binding = 0) buffer Dst { uint passed[]; };

// Counts the invocations that got the value worked out without subgroup operations, whatever the subgroup size.
void check(int index, bool is_right) { atomicAdd(passed[index], uint(is_right)); }

void main() {
  uint id = gl_SubgroupInvocationID, size = gl_SubgroupSize;
  uint odd = id & 1, above = subgroupShuffleDown(id, 1), below = subgroupShuffleUp(id, 2);
  check(0, subgroupBroadcast(id * 5, 3) == 15);
  check(1, subgroupBroadcastFirst(bvec2(id == 0, id == 1)) == bvec2(true, false));
  check(2, subgroupShuffle(float(id), size - 1 - id) == float(size - 1 - id));
  check(3, subgroupShuffleXor(odd == 0, 1) == (odd == 1));
  check(4, subgroupShuffleXor(id, 2 + odd) == (id ^ (2 + odd)));
  check(5, subgroupShuffleUp(id, odd) == id - odd);
  check(6, subgroupShuffleDown(id, 1 - odd) == (id | 1));
  check(7, above == id + 1 || id == size - 1);
  check(8, below == id - 2 || id < 2);
  check(9, subgroupQuadBroadcast(id, 2) == (id & ~3u) + 2);
  check(10, subgroupQuadSwapHorizontal(odd == 0) == (odd == 1));
  check(11, subgroupQuadSwapVertical(id) == (id ^ 2));
  check(12, subgroupQuadSwapDiagonal(id) == (id ^ 3));
}
