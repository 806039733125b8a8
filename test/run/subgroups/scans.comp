// what: Reductions, scans and clusters that WGSL lacks leave out inactive invocations.
// storage 0:0 u32 0*15
// expect 0:0 u32 48*15

#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x = 64) in;
layout(set = 0, binding = 0) buffer Dst { uint passed[]; };

// Counts the invocations that got the value worked out without subgroup operations, whatever the subgroup size.
void check(int index, bool is_right) { atomicAdd(passed[index], uint(is_right)); }
bool takes_part(uint lane) { return lane % 4 != 1; }
#define FOLD(result, step, first, end) for (uint i = first; i < end; ++i) if (takes_part(i)) result = step
int number(uint lane) { return int((lane * 37 + 11) % 23) - 9; }
vec2 real(uint lane) { return vec2(number(lane), lane); }
bool flag(uint lane) { return lane % 3 != 2; }
bvec2 flags(uint lane) { return bvec2(flag(lane), lane < 200); }

void main() {
  uint id = gl_SubgroupInvocationID, size = gl_SubgroupSize;
  if (!takes_part(id)) return;
  uint pair = id & ~1u, quad = id & ~3u;

  int want_add = 0;
  FOLD(want_add, want_add + number(i), 0, size);
  check(0, subgroupAdd(number(id)) == want_add);

  int want_exclusive_add = 0;
  FOLD(want_exclusive_add, want_exclusive_add + number(i), 0, id);
  check(1, subgroupExclusiveAdd(number(id)) == want_exclusive_add);

  int want_inclusive_mul = 1;
  FOLD(want_inclusive_mul, want_inclusive_mul * number(i), 0, id + 1);
  check(2, subgroupInclusiveMul(number(id)) == want_inclusive_mul);

  int want_min = 99;
  FOLD(want_min, min(want_min, number(i)), 0, size);
  check(3, subgroupMin(number(id)) == want_min);

  int want_inclusive_min = 99;
  FOLD(want_inclusive_min, min(want_inclusive_min, number(i)), 0, id + 1);
  check(4, subgroupInclusiveMin(number(id)) == want_inclusive_min);

  int want_exclusive_max = -0x7fffffff - 1;
  FOLD(want_exclusive_max, max(want_exclusive_max, number(i)), 0, id);
  check(5, subgroupExclusiveMax(number(id)) == want_exclusive_max);

  int want_exclusive_and = -1;
  FOLD(want_exclusive_and, want_exclusive_and & number(i), 0, id);
  check(6, subgroupExclusiveAnd(number(id)) == want_exclusive_and);

  int want_inclusive_xor = 0;
  FOLD(want_inclusive_xor, want_inclusive_xor ^ number(i), 0, id + 1);
  check(7, subgroupInclusiveXor(number(id)) == want_inclusive_xor);

  int want_clustered_or = 0;
  FOLD(want_clustered_or, want_clustered_or | number(i), pair, pair + 2);
  check(8, subgroupClusteredOr(number(id), 2) == want_clustered_or);

  vec2 want_clustered_add = vec2(0);
  FOLD(want_clustered_add, want_clustered_add + real(i), quad, quad + 4);
  check(9, subgroupClusteredAdd(real(id), 4) == want_clustered_add);

  vec2 want_inclusive_max = vec2(-99);
  FOLD(want_inclusive_max, max(want_inclusive_max, real(i)), 0, id + 1);
  check(10, subgroupInclusiveMax(real(id)) == want_inclusive_max);

  bool want_and = true;
  FOLD(want_and, want_and && flag(i), 0, size);
  check(11, subgroupAnd(flag(id)) == want_and);

  bool want_xor = false;
  FOLD(want_xor, want_xor != flag(i), 0, size);
  check(12, subgroupXor(flag(id)) == want_xor);

  bool want_exclusive_or = false;
  FOLD(want_exclusive_or, want_exclusive_or || flag(i), 0, id);
  check(13, subgroupExclusiveOr(flag(id)) == want_exclusive_or);

  bvec2 want_inclusive_and = bvec2(true);
  FOLD(want_inclusive_and, bvec2(uvec2(want_inclusive_and) & uvec2(flags(i))), 0, id + 1);
  check(14, subgroupInclusiveAnd(flags(id)) == want_inclusive_and);
}
