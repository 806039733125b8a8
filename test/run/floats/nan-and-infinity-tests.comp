// what: isnan and isinf tell NaNs, infinities and the largest float apart, whatever the sign.
// dispatch: 6 1 1
// storage 0:0 hex 7fc00000  ffc00001  7f800000  ff800000  7f7fffff  0
// storage 0:1 u32 77*30
// expect 0:1 hex 1 0 1 0 1
// expect 0:1 hex _*5 1 0 1 0 1
// expect 0:1 hex _*10 0 1 0 1 1
// expect 0:1 hex _*15 0 1 0 1 1
// expect 0:1 hex _*20 0 0 0 0 1
// expect 0:1 hex _*25 0 0 0 0 1

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { uint src[]; };
layout(set = 0, binding = 1) buffer Dst { uint dst[]; };

uint at;
uint word(uint i) { return src[gl_WorkGroupID.x * 1 + i]; }
void put(uint v) { dst[at++] = v; }

void main() {
  at = gl_WorkGroupID.x * 5;
  float x = uintBitsToFloat(word(0));
  put(uint(isnan(x)));
  put(uint(isinf(x)));
  put(uint(isnan(vec2(1, x)).y));
  put(uint(isinf(vec3(1, 2, x)).z));
  put(uint(x != 1.0));
}
