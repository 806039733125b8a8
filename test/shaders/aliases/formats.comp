// what: storage images of several formats, and combined samplers of two types, share bindings
#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, rgba8) writeonly uniform image2D colours[2];
layout(binding = 0, r32f) uniform image2D depths[2];
layout(binding = 0, r32ui) uniform uimage2D counts[2];
layout(binding = 1) uniform sampler2D flat_;
layout(binding = 1) uniform sampler2DArray layers;
void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  vec2 uv = vec2(at) / 7;
  imageStore(colours[1], at, textureLod(flat_, uv, 1));
  imageStore(depths[0], at, imageLoad(depths[1], at) + textureLod(layers, vec3(uv, 2), 0));
  imageAtomicAdd(counts[gl_WorkGroupID.x & 1], at / 2, 1u);
}
