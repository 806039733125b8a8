// Turns each 32 floats into a half and 32 signed bytes. An invocation stores its bytes one by one.
// dispatch: 128 1 1
// storage: 0 f32 ?*262144
// storage: 1 u32 0*69632
#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 64) in;
struct Block { float16_t scale; int8_t weights[32]; };
layout(binding = 0) readonly buffer Input { float values[]; };
layout(binding = 1) buffer Output { Block blocks[]; };

void main() {
  uint block = gl_GlobalInvocationID.x;
  float largest = 0;
  for (uint i = 0; i < 32; ++i) largest = max(largest, abs(values[block * 32 + i]));
  float scale = largest / 127, inverse = scale != 0 ? 1 / scale : 0;
  blocks[block].scale = float16_t(scale);
  for (uint i = 0; i < 32; ++i) blocks[block].weights[i] = int8_t(int(roundEven(values[block * 32 + i] * inverse)));
}
