// what: vectors of bytes and shorts are stored whole words at a time where they fill them, and leave the rest alone
// storage 0:0 hex 04030201 08070605 ffffffff ffffffff ffffffff ffffffff
// expect 0:0 hex 05060708 01020304 0c0b0aff 0e0dff0d 0010000f ffff0011
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
layout(binding = 0, scalar) buffer Data { u8vec4 pixels[2]; uint8_t a; u8vec4 astride; uint8_t b; u8vec2 pair; u16vec3 shorts; };
void main() {
  u8vec4 first = pixels[0];
  pixels[0] = pixels[1].wzyx;
  pixels[1] = first.wzyx;
  astride = u8vec4(10, 11, 12, 13);
  pair = u8vec2(13, 14);
  shorts = u16vec3(15, 16, 17);
}
