// what: OpFMod floors the quotient, also for vectors and for a divisor of one.
// dispatch: 4 1 1
// storage 0:0 hex 40b00000 40000000  c0a80000 40000000  40b00000 c0000000  c0b00000 c0000000
// storage 0:1 u32 77*12
// expect 0:1 hex 3fc00000 3fc00000 3f000000
// expect 0:1 hex _*3 3f400000 40300000 3f400000
// expect 0:1 hex _*6 bf000000 3fc00000 3f000000
// expect 0:1 hex _*9 bfc00000 40200000 3f000000

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { uint src[]; };
layout(set = 0, binding = 1) buffer Dst { uint dst[]; };

uint at;
uint word(uint i) { return src[gl_WorkGroupID.x * 2 + i]; }
void put(uint v) { dst[at++] = v; }

void main() {
  at = gl_WorkGroupID.x * 3;
  float a = uintBitsToFloat(word(0)), b = uintBitsToFloat(word(1));
  put(uint(floatBitsToUint(mod(a, b))));
  put(uint(floatBitsToUint(mod(vec2(b, a), 4.0).y)));
  put(uint(floatBitsToUint(mod(a, 1.0))));
}
