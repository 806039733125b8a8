// A quantized matrix times a vector, with the bytes and halves unpacked from words by the shader.
// dispatch: 32 1 1
// storage: 0 f16 ?*589824
// storage: 1 u32 16 0 0 0 f32 ?*512
// storage: 2 f32 0*2048
#version 450
layout(local_size_x = 64) in;
struct Block { uint scales; uint weights[8]; };
layout(binding = 0) readonly buffer Matrix { Block blocks[]; };
layout(binding = 1) readonly buffer Vector { uint width; vec4 values[]; };
layout(binding = 2) buffer Output { float results[]; };

void main() {
  uint row = gl_GlobalInvocationID.x;
  float total = 0;
  for (uint column = 0; column < width; ++column) {
    uint block = row * width + column;
    vec2 scales = unpackHalf2x16(blocks[block].scales);
    for (uint i = 0; i < 8; ++i) {
      total += dot(unpackUnorm4x8(blocks[block].weights[i]) * scales.x + scales.y, values[column * 8 + i]);
    }
  }
  results[row] = total;
}
