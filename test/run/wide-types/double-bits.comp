// what: A double that is computed as a float still has the bits of a double, rounded to nearest.
// options: --allow=doubles
// dispatch: 10 1 1
// storage 0:0 hex 0 3ff80000 3fc00000  9999999a bfb99999 bdcccccd  10000000 3ff00000 3f800000  10000004 3ff00000 3f800001  30000000 3ff00000 3f800002  ffc00000 3fffffff 40000000  0 80000000 80000000  c2f8f359 1a56e1f 0  8800759c fe37e43c ff800000  0 7ff00000 7f800000
// storage 0:1 u32 77*30
// expect 0:1 hex 3fc00000 0 3ff80000
// expect 0:1 hex _*3 bdcccccd a0000000 bfb99999
// expect 0:1 hex _*6 3f800000 0 3ff00000
// expect 0:1 hex _*9 3f800001 20000000 3ff00000
// expect 0:1 hex _*12 3f800002 40000000 3ff00000
// expect 0:1 hex _*15 40000000 0 40000000
// expect 0:1 hex _*18 80000000 0 80000000
// expect 0:1 hex _*21 0 0 0
// expect 0:1 hex _*24 ff800000 0 fff00000
// expect 0:1 hex _*27 7f800000 0 7ff00000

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
  at = gl_WorkGroupID.x * 3;
  float x = float(packDouble2x32(uvec2(word(0), word(1))));
  put(uint(floatBitsToUint(x)));
  put64(uint64_t(doubleBitsToUint64(double(uintBitsToFloat(word(2))))));
}
