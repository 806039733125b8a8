#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 64) in;
layout(set = 0, binding = 0) buffer Keys { uint64_t keys[]; };

void main() {
  uint64_t key = keys[gl_GlobalInvocationID.x];
  key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9ul;
  key = (key ^ (key >> 27)) * 0x94d049bb133111ebul;
  keys[gl_GlobalInvocationID.x] = key ^ (key >> 31);
}
