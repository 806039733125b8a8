// what: Many invocations store one value to one byte, as a flag, and its neighbours keep theirs.
// storage 0:0 hex 0xaaaaaaaa 0xaaaaaaaa
// expect 0:0 hex 0xaa35aa35 0xaa35aa35

#version 450
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 64) in;

layout(set = 0, binding = 0) buffer B { uint8_t flags[]; };
void main() { flags[gl_LocalInvocationIndex / 16u * 2u] = uint8_t(0x35u); }
