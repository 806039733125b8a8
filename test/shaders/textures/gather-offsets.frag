// what: gathers with far offsets, computed offsets and four offsets; SwiftShader cannot run the original
#version 450
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
const ivec2 kCorners[4] = {ivec2(-1, 0), ivec2(0, 0), ivec2(2, 3), ivec2(-13, 9)};
void main() {
  vec2 uv = (floor(at.xy * 8.0) + 0.25) / vec2(textureSize(plane, 0));
  pixel = textureGatherOffset(plane, uv, ivec2(-11, 21), 1) + 2.0 * textureGatherOffset(plane, uv, ivec2(at.zw * 4.0), 3) +
          3.0 * textureGatherOffsets(plane, uv, kCorners) + 5.0 * textureGatherOffsets(shadow, uv, at.w, kCorners);
}
