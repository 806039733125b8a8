#version 450
layout(local_size_x = 4) in;
layout(set = 1, binding = 2, r32ui) uniform uimage2DArray counts;

void main() { imageAtomicAdd(counts, imageSize(counts) - 1, gl_LocalInvocationIndex + 1); }
