// what: an array of textures becomes the layers of one
// options: --texture-layers tiles
#version 450
layout(binding = 0) uniform texture2D tiles[3];
layout(binding = 1) uniform sampler smooth_;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() {
  pixel = texelFetch(sampler2D(tiles[2], smooth_), ivec2(1, 0), 0) + vec4(textureSize(sampler2D(tiles[0], smooth_), 0), 0, 0);
  for (int i = 0; i < 3; ++i) pixel += float(i + 2) * texture(sampler2D(tiles[i], smooth_), at.xy);
}
