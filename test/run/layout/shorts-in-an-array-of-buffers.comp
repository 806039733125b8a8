// what: neighbours store the halves of words in an element of an array of buffers
// storage 0:0 hex ffffffff ffffffff ffffffff
// expect 0:0 hex 0001ffff 00030002 ffff0004
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Shorts { uint16_t halves[]; } buffers[1];

void main() {
  uint i = gl_LocalInvocationIndex + 1;
  buffers[0].halves[i] = uint16_t(i);
}
