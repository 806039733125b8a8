// what: 16-bit results wrap, and extend by their own signedness.
// dispatch: 5 1 1
// storage 0:0 hex 7fff 3  8000 7fff  ffffffff ffffffff  ffffff9c 7  64 fffffff9
// storage 0:1 u32 77*125
// expect 0:1 hex 8002 7ffc 7ffd 2aaa 2aaa 1 8001 ffff8001 8000 ffff8000 7fff fffffff8 1fff 1fff 0 0 7fff 7fff 7fff 3fff f ffff ff 37fff 3
// expect 0:1 hex _*25 ffff 1 ffff8000 1 ffffffff 1 8000 ffff8000 7fff 7fff ffff8000 0 ffffe000 2000 1 0 7fff ffff8000 8000 ffffc000 7ffb 0 0 7fff8000 ffffffff
// expect 0:1 hex _*50 fffe 0 1 1 1 0 1 1 0 0 1 fffffff8 ffffffff 3fff 0 0 ffffffff ffffffff ffff 0 fffffffb ffff ff ffffffff ffffffff
// expect 0:1 hex _*75 ffa3 ffffff95 fffffd44 2484 fffffff2 0 64 64 63 63 64 fffffce0 ffffffe7 3fe7 1 0 7 ffffff9c ff9c ffffffce 23 ff9c 9c 7ff9c 7
// expect 0:1 hex _*100 5d 6b fffffd44 0 fffffff2 64 ff9c ffffff9c ff9b ffffff9b 64 320 19 19 0 1 64 64 64 32 ffffffdd 64 64 fff90064 fffffff9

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
  uint16_t a = uint16_t(word(0)), b = uint16_t(word(1));
  int16_t s = int16_t(a), t = int16_t(b);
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
  put(uint(int16_t(float(s) / 2)));
  put(uint((i16vec2(s, t) * int16_t(5)).y));
  put(uint(uint16_t(int8_t(a))));
  put(uint(int16_t(uint8_t(s))));
  put(uint(pack32(i16vec2(s, t))));
  put(uint(unpack8(pack32(i16vec2(s, t))).z));
}
