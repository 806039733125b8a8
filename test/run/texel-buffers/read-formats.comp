// what: each kind of packed format is decoded, and missing channels read as 0, 0, 1
// options: --allow=padded-length --storage-format swapped=bgra8unorm
// storage 0:0 hex 0 ff330080
// storage 0:1 hex 0 0 c0003c00 44003800
// storage 0:2 hex 81400000
// storage 0:3 hex 800ffc00
// storage 0:4 hex 702003c0
// storage 0:5 hex 000080fe
// storage 0:6 hex 330000ff
// storage 0:7 f32 9*32
// expect 0:7 f32 0.50196 0 0.2 1  1 -2 0.5 4  0.50394 -1 0 1  0 1 0 0.66667  1 2 0.5 1  -128 0 0 1  0 0 1 0.2  2 2 2 4
#version 450
layout(binding = 0, rgba8) uniform readonly imageBuffer bytes;
layout(binding = 1, rgba16f) uniform readonly imageBuffer halves;
layout(binding = 2, rg8_snorm) uniform readonly imageBuffer pairs;
layout(binding = 3, rgb10_a2) uniform readonly imageBuffer tens;
layout(binding = 4, r11f_g11f_b10f) uniform readonly imageBuffer small_floats;
layout(binding = 5, r8i) uniform readonly iimageBuffer signed_bytes;
layout(binding = 6) uniform samplerBuffer swapped;
layout(binding = 7) buffer Out { vec4 texels[]; };
void main() {
  texels[0] = imageLoad(bytes, 1);
  texels[1] = imageLoad(halves, 1);
  texels[2] = imageLoad(pairs, 1);
  texels[3] = imageLoad(tens, 0);
  texels[4] = imageLoad(small_floats, 0);
  texels[5] = vec4(imageLoad(signed_bytes, 1));
  texels[6] = texelFetch(swapped, 0);
  texels[7] = vec4(imageSize(bytes), imageSize(halves), imageSize(pairs), imageSize(signed_bytes));
}
