// what: textures of five types share a binding, as in a bindless table
#version 450
layout(binding = 0) uniform texture2D flats[2];
layout(binding = 0) uniform textureCube cubes[2];
layout(binding = 0) uniform texture3D volumes[2];
layout(binding = 0) uniform utexture2D integers[2];
layout(binding = 0) uniform texture2D shadows[2];
layout(binding = 1) uniform sampler smooth_;
layout(binding = 2) uniform samplerShadow comparing;
layout(binding = 3) uniform Material { uint index; };
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() {
  pixel = texture(sampler2D(flats[index & 1], smooth_), at.xy);
  pixel += 2 * texture(samplerCube(cubes[~index & 1], smooth_), at.xyz);
  pixel += 3 * texture(sampler3D(volumes[1], smooth_), at.zyx);
  pixel += vec4(texelFetch(usampler2D(integers[index & 1], smooth_), ivec2(3, 2), 1) & 7u);
  pixel.w += texture(sampler2DShadow(shadows[0], comparing), at.xyw);
}
