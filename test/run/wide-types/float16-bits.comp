// what: Halves keep their bits through bitcasts to and from integers of every width.
// dispatch: 2 1 1
// storage 0:0 hex c0003e00  63d0b400
// storage 0:1 u32 77*14
// expect 0:1 hex 4200c400 ffffc000 fffffffe fffffffe ffffffff c000 0
// expect 0:1 hex _*7 b80067d0 63d0 3e8 3e8 0 63d0 1

#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { uint src[]; };
layout(set = 0, binding = 1) buffer Dst { uint dst[]; };

uint at;
uint word(uint i) { return src[gl_WorkGroupID.x * 1 + i]; }
void put(uint v) { dst[at++] = v; }
void put64(uint64_t v) { put(unpack32(v).x); put(unpack32(v).y); }

void main() {
  at = gl_WorkGroupID.x * 7;
  f16vec2 h = unpackFloat2x16(word(0));
  put(uint(packFloat2x16(h.yx + h.yx)));
  put(uint(float16BitsToInt16(h).y));
  put(uint(int(uint16BitsToFloat16(unpack16(word(0)).y))));
  put64(uint64_t(int64_t(h.y)));
  put(uint(float16BitsToUint16(float16_t(int64_t(h.y)))));
  put(uint(isinf(h.y * h.y)));
}
