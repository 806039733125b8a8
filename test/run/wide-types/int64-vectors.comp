// what: Vectors of 64-bit integers are computed, compared, selected and converted lane by lane.
// dispatch: 4 1 1
// storage 0:0 hex 9abcdef0 12345678 edcba987 f  ffffffff ffffffff ffffffff ffffffff  0 80000000 3 0  fffffff9 ffffffff 2 0
// storage 0:1 u32 77*76
// expect 0:1 hex 2ee1aa17 70a3d609 0 0 0 dcba9870 9abcdef0 12345678 12345679 fffffff0 edcba987 ffffffff ffffdef0 ffffffff 87 0 5678 f0000 a987edcb
// expect 0:1 hex _*19 0 0 0 0 0 fffffff0 ffffffff ffffffff 1 0 ffffffff ffffffff ffffffff ffffffff ff 1 ffff ffffffff ffffffff
// expect 0:1 hex _*38 3 80000000 0 0 0 30 0 80000000 fffffffd ffffffff 3 0 0 0 3 0 0 0 30000
// expect 0:1 hex _*57 fffffff4 ffffffff 0 0 0 20 fffffff9 ffffffff fffffffe ffffffff 2 0 fffffff9 ffffffff 2 0 ffff 0 20000

#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { uint src[]; };
layout(set = 0, binding = 1) buffer Dst { uint dst[]; };

uint at;
uint word(uint i) { return src[gl_WorkGroupID.x * 4 + i]; }
void put(uint v) { dst[at++] = v; }
void put64(uint64_t v) { put(unpack32(v).x); put(unpack32(v).y); }

void main() {
  at = gl_WorkGroupID.x * 19;
  uint64_t a = pack64(uvec2(word(0), word(1))), b = pack64(uvec2(word(2), word(3)));
  int64_t s = int64_t(a), t = int64_t(b);
  u64vec3 v = u64vec3(a, b, 9), w = u64vec3(b, a, a);
  put64(uint64_t((v * w + v).y));
  put64(uint64_t((v / w).z));
  put64(uint64_t((v << uvec3(1, 36, 3)).y));
  put64(uint64_t(mix(v, w, lessThan(v, w)).x));
  put64(uint64_t((-i64vec3(v)).y));
  put64(uint64_t(i64vec3(ivec3(v)).y));
  put64(uint64_t(u64vec3(i16vec3(v)).x));
  put(uint(u8vec3(v).y));
  put(uint(v.xy == w.xy));
  put(uint(unpack16(a).z));
  put64(uint64_t(pack64(unpack16(b).wzyx)));
}
