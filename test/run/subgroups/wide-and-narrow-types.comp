// what: Subgroup operations carry between the words of 64-bit integers and wrap narrow ones.
// storage 0:0 u32 0*8
// expect 0:0 u32 48*8

#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
layout(local_size_x = 64) in;
layout(set = 0, binding = 0) buffer Dst { uint passed[]; };

// Counts the invocations that got the value worked out without subgroup operations, whatever the subgroup size.
void check(int index, bool is_right) { atomicAdd(passed[index], uint(is_right)); }
bool takes_part(uint lane) { return lane % 4 != 1; }
#define FOLD(result, step, first, end) for (uint i = first; i < end; ++i) if (takes_part(i)) result = step
int64_t big(uint lane) { return (int64_t(lane % 3) - 1) * 0x1f0000000l + lane; }
i64vec2 bigs(uint lane) { return i64vec2(big(lane), big(lane + 1)); }
int8_t small(uint lane) { return int8_t(lane * 3 + 100); }

void main() {
  uint id = gl_SubgroupInvocationID, size = gl_SubgroupSize;
  if (!takes_part(id)) return;
  uint pair = id & ~1u, quad = id & ~3u;

  int64_t want_add = 0l;
  FOLD(want_add, want_add + big(i), 0, size);
  check(0, subgroupAdd(big(id)) == want_add);

  int64_t want_exclusive_min = 0x7fffffffffffffffl;
  FOLD(want_exclusive_min, min(want_exclusive_min, big(i)), 0, id);
  check(1, subgroupExclusiveMin(big(id)) == want_exclusive_min);

  i64vec2 want_xor = i64vec2(0);
  FOLD(want_xor, want_xor ^ bigs(i), 0, size);
  check(2, subgroupXor(bigs(id)) == want_xor);

  i64vec2 want_clustered_max = i64vec2(-0x7fffffffffl);
  FOLD(want_clustered_max, max(want_clustered_max, bigs(i)), quad, quad + 4);
  check(3, subgroupClusteredMax(bigs(id), 4) == want_clustered_max);

  int8_t want_inclusive_add = int8_t(0);
  FOLD(want_inclusive_add, want_inclusive_add + small(i), 0, id + 1);
  check(4, subgroupInclusiveAdd(small(id)) == want_inclusive_add);

  int8_t want_exclusive_max = int8_t(-128);
  FOLD(want_exclusive_max, max(want_exclusive_max, small(i)), 0, id);
  check(5, subgroupExclusiveMax(small(id)) == want_exclusive_max);

  check(6, subgroupShuffle(bigs(id), 2) == bigs(2));
  check(7, subgroupAllEqual(bigs(size)) && !subgroupAllEqual(int64_t(id) << 32));
}
