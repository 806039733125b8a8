// what: gathers with components, far and computed offsets, four offsets, integers and comparison
#version 450
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) uniform usampler2DArray counts;
layout(binding = 2) uniform sampler2DShadow shadow;
layout(binding = 3) uniform samplerCube cube;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
const ivec2 kCorners[4] = {ivec2(-1, 0), ivec2(0, 0), ivec2(2, 3), ivec2(-13, 9)};
void main() {
  vec2 uv = (floor(at.xy * 8.0) + 0.25) / vec2(textureSize(plane, 0));
  pixel = textureGather(plane, uv, 2) + 2.0 * textureGatherOffset(plane, uv, ivec2(-11, 21), 1) +
          3.0 * textureGatherOffset(plane, uv, ivec2(at.zw * 4.0), 3) + 5.0 * textureGatherOffsets(plane, uv, kCorners) +
          vec4(textureGather(counts, vec3(uv, 1.0), 1) & 15u) + 7.0 * textureGather(shadow, uv, at.z) +
          11.0 * textureGatherOffsets(shadow, uv, at.w, kCorners) + 13.0 * textureGather(cube, vec3(uv * 0.5, 1.0));
}
