// what: 8-bit results wrap, and extend by their own signedness.
// dispatch: 5 1 1
// storage 0:0 hex 7f 3  80 7f  ffffffff ffffffff  ffffff9c 7  64 fffffff9
// storage 0:1 u32 77*125
// expect 0:1 hex 82 7c 7d 2a 2a 1 81 ffffff81 80 ffffff80 7f fffffff8 1f 1f 0 0 7f 7f 7f 3f f 7f 7f 3007f 3
// expect 0:1 hex _*25 ff 1 ffffff80 1 ffffffff 1 80 ffffff80 7f 7f ffffff80 0 ffffffe0 20 1 0 7f ffffff80 80 ffffffc0 7b ff80 80 7fff80 7f
// expect 0:1 hex _*50 fe 0 1 1 1 0 1 1 0 0 1 fffffff8 ffffffff 3f 0 0 ffffffff ffffffff ff 0 fffffffb ffff ff ffffffff ffffffff
// expect 0:1 hex _*75 a3 ffffff95 44 16 fffffff2 2 64 64 63 63 64 ffffffe0 ffffffe7 27 1 0 7 ffffff9c 9c ffffffce 23 ff9c 9c 7ff9c 7
// expect 0:1 hex _*100 5d 6b 44 0 fffffff2 64 9c ffffff9c 9b ffffff9b 64 20 19 19 0 1 64 64 64 32 ffffffdd 64 64 fff90064 fffffff9

#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { uint src[]; };
layout(set = 0, binding = 1) buffer Dst { uint dst[]; };

uint at;
uint word(uint i) { return src[gl_WorkGroupID.x * 2 + i]; }
void put(uint v) { dst[at++] = v; }

void main() {
  at = gl_WorkGroupID.x * 25;
  uint8_t a = uint8_t(word(0)), b = uint8_t(word(1));
  int8_t s = int8_t(a), t = int8_t(b);
  put(uint(a + b));
  put(uint(s - t));
  put(uint(s * t));
  put(uint(a / b));
  put(uint(s / t));
  put(uint(a % b));
  put(uint(-a));
  put(uint(-s));
  put(uint(~a));
  put(uint(~s));
  put(uint(abs(s)));
  put(uint(s << 3));
  put(uint(s >> 2));
  put(uint(a >> 2));
  put(uint(s < t));
  put(uint(a < b));
  put(uint(max(s, t)));
  put(uint(int(float(s))));
  put(uint(float(a)));
  put(uint(int8_t(float(s) / 2)));
  put(uint((i8vec2(s, t) * int8_t(5)).y));
  put(uint(uint16_t(int8_t(a))));
  put(uint(int16_t(uint8_t(s))));
  put(uint(pack32(i16vec2(s, t))));
  put(uint(unpack8(pack32(i16vec2(s, t))).z));
}
