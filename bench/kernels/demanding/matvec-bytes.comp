// A quantized matrix times a vector. Each block of the matrix is a half and 32 signed bytes, in 34 bytes.
// dispatch: 256 1 1
// storage: 0 f16 ?*278528
// storage: 1 u32 64 f32 ?*2048
// storage: 2 f32 0*256
#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 32) in;
struct Block { float16_t scale; int8_t weights[32]; };
layout(binding = 0) readonly buffer Matrix { Block blocks[]; };
layout(binding = 1) readonly buffer Vector { uint width; float values[]; };
layout(binding = 2) buffer Output { float results[]; };
shared float sums[32];

void main() {
  uint row = gl_WorkGroupID.x, own = gl_LocalInvocationID.x;
  float total = 0;
  for (uint column = own; column < width; column += 32) {
    uint block = row * width + column;
    float sum = 0;
    for (uint i = 0; i < 32; ++i) sum += float(int(blocks[block].weights[i])) * values[column * 32 + i];
    total += sum * float(blocks[block].scale);
  }
  sums[own] = total;
  barrier();
  for (uint reach = 16; reach > 0; reach >>= 1) {
    if (own < reach) sums[own] += sums[own + reach];
    barrier();
  }
  if (own == 0) results[row] = sums[0];
}
