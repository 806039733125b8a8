// The brightness of each pixel, as a byte. Four invocations store to each word.
// dispatch: 4096 1 1
// storage: 0 u32 ?*262144
// storage: 1 u32 0*65536
#version 450
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { u8vec4 pixels[]; };
layout(binding = 1) buffer Output { uint8_t greys[]; };

void main() {
  uvec4 colour = uvec4(pixels[gl_GlobalInvocationID.x]);
  greys[gl_GlobalInvocationID.x] = uint8_t((77 * colour.r + 150 * colour.g + 29 * colour.b) >> 8);
}
