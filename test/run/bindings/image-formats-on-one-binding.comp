// what: arrays of images with two formats alias one binding; the second array follows the first
// storage 0:1 u32 1 1 1 4 1 0*59 1
// storage 0:31 u32 1 1 1 4 1 0*59 2
// storage 0:61 u32 1 1 1 4 1 0*59 3
// storage 0:91 u32 1 1 1 4 1 0*59 4
// expect 0:1 _*64 11
// expect 0:31 _*64 12
// expect 0:61 _*64 i32 -5
// expect 0:91 _*64 i32 -6
#version 450
layout(local_size_x = 1) in;
layout(binding = 1, r32ui) uniform uimage2D counts[2];
layout(binding = 1, r32i) uniform iimage2D least[2];
void main() {
  for (int i = 0; i < 2; ++i) {
    imageAtomicAdd(counts[i], ivec2(0), 10u);
    imageAtomicMin(least[i], ivec2(0), -5 - i);
  }
}
