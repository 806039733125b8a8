// what: arrays of textures and samplers, by constant and computed indices and through a function
#version 450
layout(binding = 0) uniform sampler2D combined[3];
layout(binding = 1) uniform texture2D grid[4];
layout(binding = 2) uniform sampler samplers[2];
layout(binding = 3) uniform Choice { uint choice; };
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
vec4 pick(sampler2D one) { return texture(one, at.xy) + vec4(textureSize(one, 0), 0.0, 0.0); }
void main() {
  pixel = texture(combined[1], at.zw) + 2.0 * pick(combined[choice % 3u]);
  for (int i = 0; i < 4; ++i) {
    pixel += float(i + 3) * texture(sampler2D(grid[3 - i], samplers[(choice + uint(i)) & 1u]), at.xy);
  }
}
