// what: atomics find their texel in 1D, 1D array, 3D, 2D array and cube array images, whose slices may have spare rows
// storage 0:0 u32 3 1 1 12 1 0*59 0*3
// storage 0:1 u32 2 1 2 8 1 0*59 0*4
// storage 0:2 u32 2 1 2 8 2 0*59 0*8
// storage 0:3 u32 1 2 2 4 2 0*59 0*4
// storage 0:4 u32 1 1 12 4 1 0*59 0*12
// storage 0:5 i32 0*4
// expect 0:0 _*64 i32 0 0 -1
// expect 0:1 _*64 i32 0 0 2 0
// expect 0:2 _*64 i32 0 0 0 0 0 3 0 0
// expect 0:3 _*64 i32 0 0 0 4
// expect 0:4 _*64 i32 0*7 5 0*4
// expect 0:5 i32 3 2 2 2
#version 450
layout(local_size_x = 1) in;
layout(binding = 0, r32i) uniform iimage1D line;
layout(binding = 1, r32i) uniform iimage1DArray lines;
layout(binding = 2, r32i) uniform iimage3D volume;
layout(binding = 3, r32i) uniform iimage2DArray layers;
layout(binding = 4, r32i) uniform iimageCubeArray cubes;
layout(binding = 5) buffer Out { ivec4 sizes; };
void main() {
  imageAtomicMin(line, 2, -1);
  imageAtomicAdd(lines, ivec2(0, 1), 2);
  imageAtomicAdd(volume, ivec3(1, 0, 1), 3);
  imageAtomicAdd(volume, ivec3(0, 1, 0), 9);
  imageAtomicAdd(layers, ivec3(0, 1, 1), 4);
  imageAtomicAdd(cubes, ivec3(0, 0, 7), 5);
  sizes = ivec4(imageSize(line), imageSize(lines).y, imageSize(volume).z, imageSize(cubes).z);
}
