// what: 64-bit shifts move bits between the words, for counts on both sides of 32 and of any type.
// dispatch: 7 1 1
// storage 0:0 hex 89abcdef 81234567 0 0  89abcdef 81234567 1 0  89abcdef 81234567 1f 0  89abcdef 81234567 20 0  89abcdef 81234567 21 0  89abcdef 81234567 3f 0  89abcdef 71234567 28 0
// storage 0:1 u32 77*91
// expect 0:1 hex 89abcdef 81234567 89abcdef 81234567 89abcdef 81234567 0 89abcdef 81234567 ffffffff 81234567 0 89abcdef
// expect 0:1 hex _*13 13579bde 2468acf c4d5e6f7 4091a2b3 c4d5e6f7 c091a2b3 0 89abcdef 81234567 ffffffff 81234567 0 13579bde
// expect 0:1 hex _*26 80000000 c4d5e6f7 2468acf 1 2468acf ffffffff 0 89abcdef 81234567 ffffffff 81234567 0 80000000
// expect 0:1 hex _*39 0 89abcdef 81234567 0 81234567 ffffffff 0 89abcdef 81234567 ffffffff 81234567 0 89abcdef
// expect 0:1 hex _*52 0 13579bde 4091a2b3 0 c091a2b3 ffffffff 0 89abcdef 81234567 ffffffff 81234567 0 13579bde
// expect 0:1 hex _*65 0 80000000 1 0 ffffffff ffffffff 0 89abcdef 81234567 ffffffff 81234567 0 80000000
// expect 0:1 hex _*78 0 abcdef00 712345 0 712345 0 0 89abcdef 71234567 0 71234567 0 abcdef00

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
  at = gl_WorkGroupID.x * 13;
  uint64_t a = pack64(uvec2(word(0), word(1))), b = pack64(uvec2(word(2), word(3)));
  int64_t s = int64_t(a), t = int64_t(b);
  put64(uint64_t(a << b));
  put64(uint64_t(a >> int(b)));
  put64(uint64_t(s >> uint16_t(b)));
  put64(uint64_t(a << 32));
  put64(uint64_t(s >> 32));
  put64(uint64_t(a >> 32));
  put(uint(word(0) << (b & 31ul)));
}
