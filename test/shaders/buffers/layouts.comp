// what: one struct is copied from std140 to std430, with row-major matrices, padded arrays and gaps.
#version 450
layout(local_size_x = 2) in;
struct Item { float weights[3]; mat2 small; vec3 direction; uint id; mat3x2 wide; ivec2 pairs[2]; };
layout(std140, binding = 0) uniform In { layout(offset = 32) Item items[2]; layout(row_major) mat2x3 rows[2]; } source;
layout(std430, binding = 1) buffer Out {
  Item items[2];
  layout(row_major) mat2x3 rows[2];
  layout(offset = 320) vec4 picked[];
} target;
void main() {
  uint i = gl_LocalInvocationID.x;
  target.items[i] = source.items[1u - i];
  target.rows[i] = source.rows[i] * source.items[i].small;
  target.rows[i][i].z = source.items[i].wide[2][i];
  target.picked[i] = vec4(source.rows[1][i], target.picked.length());
}
