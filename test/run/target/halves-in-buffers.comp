// what: Without shader-f16, halves keep their bytes in buffers of any layout, and neighbours store theirs at once.
// options: --target core
// uniform 0:0 hex 0x40003c00 0 0 0 0x44004200 0 0 0 0x46004500 0 0 0
// storage 0:1 hex 0xaaaa3c00 0x00000005 0x40003c00 0xbbbb4200 0xcccccccc 0xdddddddd 0x11111111 0x22222222 0x33333333
// expect 0:1 hex 0xaaaa4000 0x00000009 0x44004000 0xbbbb4600 0x42004000 0x45004400 0x3c001111 0x45004200 0x33334700
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 4) in;
layout(binding = 0) uniform Table { float16_t first, second; f16vec2 pairs[2]; };
layout(binding = 1) buffer Data { float16_t scale; uint count; f16vec3 triple; layout(offset = 16) f16mat2 matrix; float16_t rest[]; };

void main() {
  uint i = gl_LocalInvocationIndex;
  rest[i + 1] = (i < 2 ? first : pairs[0].x) + float16_t(2 * (i & 1)) + float16_t(i & 2);
  atomicAdd(count, 1);
  if (i != 0) return;
  scale *= second;
  triple *= second;
  matrix = f16mat2(second, pairs[i].x, pairs[i][i + 1], pairs[i + 1].x);
}
