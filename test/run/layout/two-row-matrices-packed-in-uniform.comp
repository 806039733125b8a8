// what: matrices whose columns or rows are 8 bytes apart in a uniform buffer, read whole and by computed indices
// uniform 0:1 f32 1 2 3 4 5 6 11 12 13 14 15 16 u32 1 2
// storage 0:0 f32 0*8
// expect 0:0 f32 6 16 13 14 3 4 36 45
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
layout(binding = 1, scalar) uniform In { mat3x2 columns; layout(row_major) mat2x3 rows; uint one; uint two; };
layout(binding = 0) buffer Out { float values[]; };
void main() {
  values[0] = columns[two][one];
  values[1] = rows[one][two];
  values[2] = rows[0].y;
  values[3] = rows[one][1];
  values[4] = columns[one].x;
  values[5] = columns[1][one];
  values[6] = rows[0].x + rows[1].x + rows[0][one];
  values[7] = (vec3(1) * rows).y + (columns * vec3(0, 1, 0)).x;
}
