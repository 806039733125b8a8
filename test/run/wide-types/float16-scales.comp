// what: ldexp scales a half by more than a half's own range of exponents.
// storage 0:0 f32 0.0001220703125 16384 i32 25 0*2
// expect 0:0 _*3 f32 4096 0.00048828125

#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float small, large; int count; float up, down; };

void main() {
  up = float(ldexp(float16_t(small), count));
  down = float(ldexp(float16_t(large), -count));
}
