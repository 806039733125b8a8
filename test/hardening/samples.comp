#version 450
layout(binding = 0) buffer Data { int far; uint results[2]; };
layout(binding = 1) uniform usampler2DMS samples;

void main() { results = uint[](texelFetch(samples, ivec2(0), far - 1).x, texelFetch(samples, ivec2(0), far).x); }
