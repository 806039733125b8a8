// what: a block of a 64-bit integer and a half binds a buffer of 12 bytes
// storage 0:0 hex ffffffff 0 77773c00
// expect 0:0 hex 0 1 77774000
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { uint64_t wide; float16_t narrow; };

void main() {
  wide += 1;
  narrow += narrow;
}
