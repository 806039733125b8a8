// Multiplies each pixel of four bytes by its alpha, in place.
// dispatch: 4096 1 1
// storage: 0 u32 ?*262144
#version 450
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Image { u8vec4 pixels[]; };

void main() {
  uvec4 colour = uvec4(pixels[gl_GlobalInvocationID.x]);
  pixels[gl_GlobalInvocationID.x] = u8vec4(uvec4(colour.rgb * colour.a / 255, colour.a));
}
