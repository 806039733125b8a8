// what: images that a core device cannot read and write are kept in buffers, and convert as Vulkan's do
// options: --target core
#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, rgba16f) uniform image2D halves;
layout(binding = 1, rgba8) uniform image2DArray layers;
layout(binding = 2, rgba8_snorm) uniform image3D volume;
layout(binding = 3, rgba16i) uniform iimage2D shorts;
layout(binding = 4, rg32ui) uniform uimageCube faces;
layout(binding = 5) buffer Out { vec4 seen[]; };
void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(at, ivec2(4)))) return;
  ivec3 slice = ivec3(at, 1);
  vec4 half_texel = imageLoad(halves, at), layer = imageLoad(layers, slice), voxel = imageLoad(volume, slice);
  ivec4 short_texel = imageLoad(shorts, at);
  uvec4 face = imageLoad(faces, ivec3(at, 5));
  imageStore(halves, at, half_texel.wzyx * 2.0);
  imageStore(layers, slice, layer.yzwx);
  imageStore(volume, slice, -voxel.zwxy);
  imageStore(shorts, at, short_texel.yxwz / 2);
  imageStore(faces, ivec3(at, 5), face.yxzw + 1u);
  seen[at.y * 4 + at.x] = half_texel + layer + voxel + vec4(short_texel & 15) + vec4(face & 15u) + imageSize(volume).z;
}
