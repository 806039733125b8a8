// what: fine derivatives and widths over 2 by 2 quads, in a called function, with a width that is an override
// storage 0:0 f32 1 4 9 16 25 36 49 64
// storage 0:1 f32 0*32
// expect 0:1 f32 3 24 27 54 3 32 35 70 7 40 47 94 7 48 55 110 11 24 35 70 11 32 43 86 15 40 55 110 15 48 63 126
#version 460
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 4, local_size_x_id = 0, local_size_y = 2) in;
layout(derivative_group_quadsNV) in;
layout(binding = 0) readonly buffer In { float height[]; };
layout(binding = 1) buffer Out { vec4 slope[]; };
vec4 measure(float h) { return vec4(dFdxFine(h), dFdyFine(h), fwidthFine(vec2(h, -2.0 * h))); }
void main() { slope[gl_LocalInvocationIndex] = measure(height[gl_LocalInvocationIndex]); }
