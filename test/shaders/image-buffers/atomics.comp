// what: every atomic operation, on images of every dimension
#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, r32i) uniform iimage1D line;
layout(binding = 1, r32ui) uniform uimage1DArray lines;
layout(binding = 2, r32i) uniform iimage2DArray layers;
layout(binding = 3, r32ui) uniform uimage3D volume;
layout(binding = 4, r32i) uniform iimageCube cube;
layout(binding = 5, r32ui) uniform uimageCubeArray cubes;
layout(binding = 6, r32ui) uniform uimageBuffer texels;
layout(binding = 7, r32f) uniform image2D floats;
layout(binding = 8) buffer Out { ivec4 seen[]; };
void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  int id = at.y * 8 + at.x;
  imageAtomicMin(line, at.x, 3 - at.y);
  imageAtomicMax(lines, ivec2(at.x, at.y % 5), uint(-at.y));
  imageAtomicAdd(layers, ivec3(at / 2, id % 5), -id);
  imageAtomicOr(volume, ivec3(at / 2, id % 12), 8u << at.x);
  imageAtomicXor(cube, ivec3(at / 2, id % 6), id);
  imageAtomicAnd(texels, id / 3, ~uint(at.x));
  uint texel = imageLoad(cubes, ivec3(at, id % 18)).x;
  uint old = imageAtomicCompSwap(cubes, ivec3(at, id % 18), texel + (id & 1), 99u);
  float swapped = imageAtomicExchange(floats, at, float(id));
  seen[3 * id] = ivec4(old, floatBitsToInt(swapped), imageSize(line), imageSize(texels));
  seen[3 * id + 1] = ivec4(imageSize(cubes), imageSize(cube).y);
  seen[3 * id + 2] = ivec4(imageSize(volume) * imageSize(layers), imageSize(lines).y);
}
