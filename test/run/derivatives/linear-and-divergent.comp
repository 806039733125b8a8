// what: derivatives over four invocations in a row, where quads leave early and loop a different number of times
// storage 0:0 f32 1 4 9 16 25 36 49 64 81 100 121 144
// storage 0:1 f32 0*24
// expect 0:1 f32 0*8 11 26 11 30 15 26 15 30 38 84 38 92 46 84 46 92
#version 460
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 12) in;
layout(derivative_group_linearNV) in;
layout(binding = 0) readonly buffer In { float height[]; };
layout(binding = 1) buffer Out { vec2 slope[]; };
void main() {
  uint own = gl_LocalInvocationIndex;
  if (own < 4u) return;
  for (uint i = 0u; i < own / 4u; ++i) {
    slope[own] += vec2(dFdxFine(height[own]), dFdyFine(height[own]) + dFdyCoarse(float(own)));
  }
}
