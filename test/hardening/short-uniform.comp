#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) buffer Data { uint near, far; uvec2 seen[3]; };
// 36 bytes, which the output has as three rows of 16.
layout(binding = 1) uniform Table { u64vec2 pairs[2]; uint last; };

void main() {
  seen[0] = unpackUint2x32(pairs[near].y);
  seen[1] = unpackUint2x32(pairs[far].y);
  seen[2] = unpackUint2x32(pairs[far][near]);
}
