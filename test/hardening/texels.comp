// Reads, writes and counts texels that do not exist.
#version 450
layout(set = 0, binding = 0) buffer Data { int far; uint results[8]; };
layout(set = 0, binding = 1, r32ui) uniform uimage2DArray image;
layout(set = 0, binding = 2) uniform usampler2D levels;
layout(set = 0, binding = 3, r32ui) uniform uimageBuffer row;

void main() {
  results[0] = imageLoad(image, ivec3(far, 0, 0)).x;
  results[1] = imageLoad(image, ivec3(0, 0, -far)).x;
  results[2] = texelFetch(levels, ivec2(0), far).x;
  results[3] = texelFetchOffset(levels, ivec2(far - 1, 0), 0, ivec2(1, 0)).x;
  results[4] = textureSize(levels, far).x;
  results[5] = imageLoad(row, far).x;
  results[6] = imageAtomicAdd(image, ivec3(far, 0, 0), 1);
  results[7] = imageLoad(image, ivec3(1, 1, 1)).x;
  imageStore(image, ivec3(0, far, 0), uvec4(1));
  imageStore(row, far, uvec4(1));
}
