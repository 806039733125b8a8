// what: two variables of one type on a binding are one buffer, though only one of them has atomics
// options: --target core
// storage 0:1 u32 2 1 1 8 1 0*59 5 6
// storage 0:2 hex 04030201
// storage 0:3 u32 4 1 1 4 1 0*59 hex 04030201
// expect 0:1 _*64 15 30
// expect 0:2 hex 04030204
// expect 0:3 _*64 hex 04090904
#version 450
layout(local_size_x = 1) in;
layout(binding = 1, r32ui) uniform coherent uimage2D counted;
layout(binding = 1, r32ui) uniform coherent uimage2D doubled;
layout(binding = 2, r8ui) uniform coherent uimageBuffer bytes_in;
layout(binding = 2, r8ui) uniform coherent uimageBuffer bytes_out;
layout(binding = 3, r8ui) uniform coherent uimage2D left;
layout(binding = 3, r8ui) uniform coherent uimage2D right;
void main() {
  imageAtomicAdd(counted, ivec2(0), 10u);
  imageStore(doubled, ivec2(1, 0), 2u * imageLoad(doubled, ivec2(0)));
  imageStore(bytes_out, 0, imageLoad(bytes_in, 3));
  imageStore(left, ivec2(1, 0), uvec4(9));
  imageStore(right, ivec2(2, 0), imageLoad(right, ivec2(1, 0)));
  imageStore(left, ivec2(0), imageLoad(left, ivec2(3, 0)));
}
