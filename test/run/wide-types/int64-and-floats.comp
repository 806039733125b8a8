// what: 64-bit integers round once on their way to a float, and floats truncate exactly.
// dispatch: 10 1 1
// storage 0:0 hex 0 0 0  1 0 3f400000  ffffff 0 47f12040  10000 100 4f7fffff  10001 100 4f800000  30000 100 58635fa9  1 40000040 c0600000  ffffffff ffffffff dd5e0b6b  0 80000000 5effffff  fffeffff fffffeff 5f7ffffe
// storage 0:1 u32 77*60
// expect 0:1 hex 0 0 0 0 0 0
// expect 0:1 hex _*6 3f800000 3f800000 0 0 0 0
// expect 0:1 hex _*12 4b7fffff 4b7fffff 1e240 0 1e240 0
// expect 0:1 hex _*18 53800000 53800000 ffffff00 0 ffffff00 0
// expect 0:1 hex _*24 53800001 53800001 0 1 0 1
// expect 0:1 hex _*30 53800002 53800002 a4000000 38d7e a4000000 38d7e
// expect 0:1 hex _*36 5e800001 5e800001 3 0 fffffffd ffffffff
// expect 0:1 hex _*42 5f800000 bf800000 0 de0b6b0 0 f21f4950
// expect 0:1 hex _*48 5f000000 df000000 0 7fffff80 0 7fffff80
// expect 0:1 hex _*54 5f7fffff d3800001 0 fffffe00 _ _

#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { uint src[]; };
layout(set = 0, binding = 1) buffer Dst { uint dst[]; };

uint at;
uint word(uint i) { return src[gl_WorkGroupID.x * 3 + i]; }
void put(uint v) { dst[at++] = v; }
void put64(uint64_t v) { put(unpack32(v).x); put(unpack32(v).y); }

void main() {
  at = gl_WorkGroupID.x * 6;
  uint64_t a = pack64(uvec2(word(0), word(1)));
  float x = uintBitsToFloat(word(2));
  put(uint(floatBitsToUint(float(a))));
  put(uint(floatBitsToUint(vec2(i64vec2(1, a)).y)));
  put64(uint64_t(abs(x)));
  put64(uint64_t(i64vec2(vec2(1, x)).y));
}
