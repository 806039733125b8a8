// what: each kind of packed format is encoded, and a texel leaves alone the others in its word
// storage 0:0 hex 0 0
// storage 0:1 hex 0 0
// storage 0:2 hex aaaaaaaa
// storage 0:3 hex 0
// storage 0:4 hex 0
// storage 0:5 hex 0 0
// storage 0:6 f32 9*4
// storage 0:7 hex aaaaaaaa
// expect 0:0 hex 0 ff3300ff
// expect 0:1 hex c0003c00 44003800
// expect 0:2 hex aafeaaaa
// expect 0:3 hex 400ffc00
// expect 0:4 hex 702003c0
// expect 0:5 hex 0002ffff 7fff8000
// expect 0:6 f32 9 9 1 2
// expect 0:7 hex aaaaffff
#version 450
layout(binding = 0, rgba8) uniform writeonly imageBuffer bytes;
layout(binding = 1, rgba16f) uniform writeonly imageBuffer halves;
layout(binding = 2, r8i) uniform writeonly iimageBuffer signed_bytes;
layout(binding = 3, rgb10_a2) uniform writeonly imageBuffer tens;
layout(binding = 4, r11f_g11f_b10f) uniform writeonly imageBuffer small_floats;
layout(binding = 5, rgba16i) uniform writeonly iimageBuffer shorts;
layout(binding = 6, rg32f) uniform writeonly imageBuffer pairs;
layout(binding = 7, r16) uniform writeonly imageBuffer fractions;
void main() {
  imageStore(bytes, 1, vec4(2.0, -1.0, 0.2, 1.0));
  imageStore(halves, 0, vec4(1.0, -2.0, 0.5, 4.0));
  imageStore(signed_bytes, 2, ivec4(-2));
  imageStore(tens, 0, vec4(0.0, 1.0, -1.0, 0.3));
  imageStore(small_floats, 0, vec4(1.0, 2.0, 0.5, 7.0));
  imageStore(shorts, 0, ivec4(-1, 2, -32768, 32767));
  imageStore(pairs, 1, vec4(1.0, 2.0, 3.0, 4.0));
  imageStore(fractions, 0, vec4(1.0));
}
