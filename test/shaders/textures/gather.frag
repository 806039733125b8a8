// what: gathers with components, offsets, integers, comparison and cubes
#version 450
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) uniform usampler2DArray counts;
layout(binding = 2) uniform sampler2DShadow shadow;
layout(binding = 3) uniform samplerCube cube;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() {
  vec2 uv = (floor(at.xy * 8.0) + 0.25) / vec2(textureSize(plane, 0));
  pixel = textureGather(plane, uv, 2) + 2.0 * textureGatherOffset(plane, uv, ivec2(-8, 7), 1) +
          vec4(textureGather(counts, vec3(uv, 1.0), 1) & 15u) + 3.0 * textureGather(shadow, uv, at.z) +
          5.0 * textureGather(cube, vec3(uv * 0.5, 1.0));
}
