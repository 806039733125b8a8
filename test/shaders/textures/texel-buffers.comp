// what: texel buffers convert their formats as Vulkan does
#version 450
layout(local_size_x = 4) in;
layout(binding = 0, rgba8) uniform readonly imageBuffer colours;
layout(binding = 1, rgba16f) uniform readonly imageBuffer halves;
layout(binding = 2, rgba8i) uniform iimageBuffer bytes;
layout(binding = 3, rgba32f) uniform writeonly imageBuffer results;
layout(binding = 4, r32ui) uniform uimageBuffer counters;
void main() {
  int i = int(gl_LocalInvocationIndex);
  if (gl_WorkGroupID != uvec3(0)) return;
  imageStore(results, i, imageLoad(colours, i) + imageLoad(halves, i) + float(imageSize(colours)));
  imageStore(bytes, i, imageLoad(bytes, i).wzyx / 2);
  imageAtomicAdd(counters, i / 2, 3u);
}
