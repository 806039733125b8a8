// what: Without shader-f16 each result is still rounded as a half: ties go to even, small ones become subnormal, and large ones infinite.
// options: --target core
// storage 0:0 hex 0x10003c00 0x3c016800 0x38000003 0x4c007bff
// storage 0:1 u32 0*6
// expect 0:1 hex 0x3c00 0x6800 0x0002 0x7c00 0x3c02 0x3555
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer In { float16_t one, tiny, large, odd, third_step, half_, most, sixteen; };
layout(binding = 1) buffer Out { uint bits[]; };

uint bitsOf(float16_t x) { return uint(float16BitsToUint16(x)); }

void main() {
  // 1 + 2^-11 is a tie. In f32 the sum of two would reach the next half.
  bits[0] = bitsOf((one + tiny) + tiny);
  bits[1] = bitsOf((large + one) + one);
  bits[2] = bitsOf(third_step * half_);
  bits[3] = bitsOf(most + sixteen);
  bits[4] = bitsOf(odd + tiny);
  bits[5] = bitsOf(one / (one + one + one));
}
