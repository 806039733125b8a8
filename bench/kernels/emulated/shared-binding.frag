// A bindless table: one binding holds two 2D textures and two 3D ones, and uniforms pick one of each.
// draw: 256 256
// uniform: 0 u32 1 2 0 0
// sampler: 1
// texture: 2 rgba8unorm 2d 64 64 1 *2
// texture: 2 rgba8unorm 3d 16 16 16 *2
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform Material { uint albedo; uint grading; };
layout(binding = 1) uniform sampler linear;
layout(binding = 2) uniform texture2D flats[4];
layout(binding = 2) uniform texture3D volumes[4];

void main() {
  colour = textureLod(sampler3D(volumes[grading], linear), texture(sampler2D(flats[albedo], linear), uv).rgb, 0);
}
