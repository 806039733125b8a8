// what: With the standard layout, a tightly packed uniform buffer is read at the same offsets.
// options: --target-language-features uniform_buffer_standard_layout
// uniform 0:1 f32 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 i32 1
// storage 0:0 f32 0*3
// expect 0:0 f32 18 23 21
#version 450
#extension GL_EXT_scalar_block_layout : require
struct Point { vec2 place; float weight; };
layout(binding = 1, scalar) uniform Table { float weights[17]; Point points[2]; int i; };
layout(binding = 0) buffer Out { float results[]; };

void main() {
  results[0] = weights[i + 15] + weights[0];
  results[1] = points[i].weight;
  results[2] = points[i].place.x;
}
