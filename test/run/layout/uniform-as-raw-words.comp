// what: A uniform block that no WGSL struct can express is read as words: tight structs and a row-major matrix.
// uniform 0:1 i32 1 f32 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
// storage 0:0 f32 0*6
// expect 0:0 f32 4 6 9 11 14 24

#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
struct Item { float a; vec2 b; };
layout(binding = 0) buffer Dst { float dst[]; };
layout(binding = 1, scalar) uniform Src { int i; Item items[3]; layout(row_major) mat3x2 m; };
void main() {
  dst[0] = items[i].a;
  dst[1] = items[i].b[i];
  Item last = items[i + 1];
  dst[2] = last.b.y;
  dst[3] = m[i].x;
  dst[4] = m[i][i];
  dst[5] = (m * vec3(1, 0, 0)).x + (m * vec3(0, 1, 0)).y;
}
