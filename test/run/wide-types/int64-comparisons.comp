// what: 64-bit comparisons, minimum, maximum and clamp follow the signedness of the opcode.
// dispatch: 10 1 1
// storage 0:0 hex 9abcdef0 12345678 edcba987 f  ffffffff ffffffff ffffffff ffffffff  0 80000000 3 0  fffffff9 ffffffff 2 0  7 0 fffffffe ffffffff  ffffffff 0 80000001 0  5 0 9 80000000  fffffffe ffffffff 1 80000000  0 0 0 1  0 1 ffffffff 1
// storage 0:1 u32 77*160
// expect 0:1 hex 0 0 1 1 0 0 1 1 0 1 edcba987 f 9abcdef0 12345678 0 1
// expect 0:1 hex _*16 0 1 0 1 0 1 0 1 1 0 ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// expect 0:1 hex _*32 0 0 1 1 1 1 0 0 0 1 3 0 3 0 fffffffb ffffffff
// expect 0:1 hex _*48 0 0 1 1 1 1 0 0 0 1 2 0 2 0 fffffffb ffffffff
// expect 0:1 hex _*64 1 1 0 0 0 0 1 1 0 1 7 0 7 0 7 0
// expect 0:1 hex _*80 0 0 1 1 0 0 1 1 0 1 80000001 0 ffffffff 0 ffffffff 0
// expect 0:1 hex _*96 1 1 0 0 0 0 1 1 0 1 5 0 5 0 5 0
// expect 0:1 hex _*112 0 0 1 1 0 0 1 1 0 1 1 80000000 fffffffe ffffffff fffffffe ffffffff
// expect 0:1 hex _*128 1 1 0 0 1 1 0 0 0 1 0 0 0 1 0 0
// expect 0:1 hex _*144 1 1 0 0 1 1 0 0 0 1 0 1 ffffffff 1 0 1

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
  at = gl_WorkGroupID.x * 16;
  uint64_t a = pack64(uvec2(word(0), word(1))), b = pack64(uvec2(word(2), word(3)));
  int64_t s = int64_t(a), t = int64_t(b);
  put(uint(a < b));
  put(uint(a <= b));
  put(uint(a > b));
  put(uint(a >= b));
  put(uint(s < t));
  put(uint(s <= t));
  put(uint(s > t));
  put(uint(s >= t));
  put(uint(a == b));
  put(uint(a != b));
  put64(uint64_t(min(a, b)));
  put64(uint64_t(max(s, t)));
  put64(uint64_t(clamp(s, -5l, 0x100000000l)));
}
