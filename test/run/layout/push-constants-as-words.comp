// what: push constants that hold bytes are words in the uniform buffer that stands for them
// uniform 0:999 hex 04030201 08070605 0c0b0a09 100f0e0d 14131211 u32 17
// storage 0:0 u32 0 0
// expect 0:0 u32 18 6
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint8_t bytes[20]; uint which; };
layout(binding = 0) buffer Out { uint result[2]; };
void main() { result = uint[](uint(bytes[which]), uint(bytes[5])); }
