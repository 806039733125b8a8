// what: An index past a vector, matrix, array or constant table reads one of its elements, never a neighbour.
// storage 0:0 i32 4 -1 11 11 5 5 5 5 22 22 22 22 f32 6 6 6 6 i32 33 33 7 7 7 44 44 44
// storage 0:1 i32 77*8
// expect 0:1 i32 5 6 7 8 5 6 7 8

#version 450
layout(set = 0, binding = 0) buffer Src {
  int index[2];
  int before[2];
  ivec4 vector;
  ivec4 between;
  mat2 matrix;
  int gap[2];
  int array[3];
  int after[3];
};
layout(set = 0, binding = 1) buffer Dst { ivec4 dst[]; };
const ivec2 table[2] = {ivec2(8, 1), ivec2(8, 2)};

void main() {
  for (int i = 0; i < 2; i++) {
    int k = index[i];
    dst[i] = ivec4(vector[k], int(matrix[k][k]), array[k], table[k].x);
  }
}
