// what: an integer texture sampled at level 0 still wraps as its sampler says
#version 450
layout(binding = 0) uniform usampler2D counts;
layout(binding = 1) uniform isampler2DArray deltas;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() {
  vec2 uv = (floor(at.xy * 40.0) - 19.7) / vec2(textureSize(counts, 0));
  pixel = vec4(textureLod(counts, uv, 0.0) & 255u) + vec4(textureLodOffset(deltas, vec3(uv, 1.0), 0.0, ivec2(1, -3)) % 64);
}
