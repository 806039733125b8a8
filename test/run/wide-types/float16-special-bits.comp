// what: Bitcasts of halves keep infinities, a NaN's payload, subnormals and a negative zero.
// storage 0:0 hex fc007c00 7e558000 83ff0001 0*3
// expect 0:0 hex _*3 7c00fc00 80007e55 000183ff

#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 3) in;
layout(binding = 0) buffer Data { uint words[6]; };

void main() { words[gl_LocalInvocationIndex + 3] = packFloat2x16(unpackFloat2x16(words[gl_LocalInvocationIndex]).yx); }
