// what: 64-bit operators carry, borrow and keep their signs at the edges of both words.
// dispatch: 9 1 1
// storage 0:0 hex 9abcdef0 12345678 edcba987 f  ffffffff ffffffff ffffffff ffffffff  0 80000000 3 0  fffffff9 ffffffff 2 0  7 0 fffffffe ffffffff  ffffffff 0 80000001 0  5 0 9 80000000  fffffffe ffffffff 1 80000000  0 0 0 1
// storage 0:1 u32 77*180
// expect 0:1 hex 88888877 12345688 acf13569 12345668 41160090 70a3d5f9 1249249 0 46fe8971 2 1249249 0 65432110 edcba987 9abcdef0 12345678 1 0 edcba98f edcba98f
// expect 0:1 hex _*20 fffffffe ffffffff 0 0 1 0 1 0 0 0 1 0 1 0 1 0 ffffffff ffffffff fffffffa fffffffe
// expect 0:1 hex _*40 3 80000000 fffffffd 7fffffff 0 80000000 aaaaaaaa 2aaaaaaa 2 0 55555556 d5555555 0 80000000 0 80000000 ffffffff ffffffff ffffffff 7fffffff
// expect 0:1 hex _*60 fffffffb ffffffff fffffff7 ffffffff fffffff2 ffffffff fffffffc 7fffffff 1 0 fffffffd ffffffff 7 0 7 0 ffffffff ffffffff 7 1
// expect 0:1 hex _*80 5 0 9 0 fffffff2 ffffffff 0 0 7 0 fffffffd ffffffff fffffff9 ffffffff 7 0 1 0 fffffffb ffffffff
// expect 0:1 hex _*100 80000000 1 7ffffffe 0 7fffffff 80000000 1 0 7ffffffe 0 1 0 1 ffffffff ffffffff 0 1 0 80000004 ffffffff
// expect 0:1 hex _*120 e 80000000 fffffffc 7fffffff 2d 80000000 0 0 5 0 0 0 fffffffb ffffffff 5 0 1 0 fffffffe ffffffff
// expect 0:1 hex _*140 ffffffff 7fffffff fffffffd 7fffffff fffffffe ffffffff 1 0 fffffffd 7fffffff 0 0 2 0 2 0 ffffffff ffffffff 5 80000001
// expect 0:1 hex _*160 0 1 0 ffffffff 0 0 0 0 0 0 0 0 0 0 0 0 0 0 ffffffff ffffffff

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
  at = gl_WorkGroupID.x * 20;
  uint64_t a = pack64(uvec2(word(0), word(1))), b = pack64(uvec2(word(2), word(3)));
  int64_t s = int64_t(a), t = int64_t(b);
  put64(uint64_t(a + b));
  put64(uint64_t(a - b));
  put64(uint64_t(a * b));
  put64(uint64_t(a / b));
  put64(uint64_t(a % b));
  put64(uint64_t(s / t));
  put64(uint64_t(-s));
  put64(uint64_t(abs(s)));
  put64(uint64_t(sign(s)));
  put64(uint64_t((a & b) ^ (~a | 0x100000005ul)));
}
