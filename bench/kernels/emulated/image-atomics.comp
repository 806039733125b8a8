// Counts points into the texels of an image.
// dispatch: 2048 1 1
// storage: 0 f32 ?*262144
// image: 1 r32uint 2d 64 64 1
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { vec2 points[]; };
layout(binding = 1, r32ui) uniform uimage2D counts;

void main() { imageAtomicAdd(counts, ivec2(points[gl_GlobalInvocationID.x] * 64), 1); }
