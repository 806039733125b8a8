// what: two names of one image share its buffer, when one has its format from an option, or an option names only one
// options: --storage-format 0:0=r32uint --image-buffer sink
// storage 0:0 u32 2 1 1 8 1 0*59 0 0
// storage 0:1 u32 2 1 1 8 1 0*59 0 0
// storage 0:2 u32 0 0
// expect 0:2 u32 7 9
#version 460
#extension GL_EXT_shader_image_load_formatted : require
layout(binding = 0, r32ui) coherent uniform uimage2D counts;
layout(binding = 0) coherent uniform uimage2D any_format;
layout(binding = 1, r32ui) coherent uniform uimage2D source;
layout(binding = 1, r32ui) coherent uniform uimage2D sink;
layout(binding = 2) buffer Out { uint seen[2]; };
void main() {
  const ivec2 at = ivec2(1, 0);
  imageAtomicAdd(counts, at, 7u);
  imageStore(sink, at, uvec4(9));
  memoryBarrierImage();
  seen = uint[](imageLoad(any_format, at).x, imageLoad(source, at).x);
}
