// what: every atomic works on a 2D image whose rows are padded, and one outside the image does nothing and gives 0
// storage 0:0 u32 4 2 1 32 2 0*59 10 10 10 10 77*4 10 10 10 10 77*4
// storage 0:1 u32 9*4
// expect 0:0 u32 4 2 1 32 2 0*59 26 0 17 8 77*4 255 14 5 6 77*4
// expect 0:1 u32 0 0 4 2
#version 450
layout(local_size_x = 8) in;
layout(binding = 0, r32ui) uniform uimage2D image;
layout(binding = 1) buffer Out { uint seen[]; };
void main() {
  uint i = gl_LocalInvocationIndex;
  imageAtomicAdd(image, ivec2(0, 0), 2u);
  imageAtomicMin(image, ivec2(1, 0), i);
  imageAtomicMax(image, ivec2(2, 0), i + 10u);
  imageAtomicAnd(image, ivec2(3, 0), ~i);
  imageAtomicOr(image, ivec2(0, 1), 1u << i);
  imageAtomicCompSwap(image, ivec2(2, 1), 10u, 5u);
  imageAtomicExchange(image, ivec2(3, 1), 6u);
  if (i != 0u) return;
  imageAtomicXor(image, ivec2(1, 1), 4u);
  seen[0] = imageAtomicAdd(image, ivec2(4, 0), 1u);
  seen[1] = imageAtomicAdd(image, ivec2(0, -1), 1u);
  seen[2] = imageSize(image).x;
  seen[3] = imageSize(image).y;
}
