// Only loads, converts and stores bytes, shorts and halves: constants, a packed vector, and indices past the end.
#version 450
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(binding = 0) buffer Bytes { uint8_t bytes[]; };
layout(binding = 1) buffer Shorts { int16_t shorts[]; };
layout(binding = 2, scalar) buffer Data { int far; int results[3]; uint8_t kept; i8vec3 lanes; float16_t half_value; };

void main() {
  results = int[](bytes.length(), shorts.length(), int(shorts[1]));
  bytes[0] = uint8_t(200);
  bytes[far] = uint8_t(far - 90);
  shorts[far] = int16_t(-7);
  lanes = i8vec3(ivec3(lanes).zyx);
  half_value = float16_t(0.5);
}
