// what: matrices and arrays as attributes; matrices, arrays, structs and blocks as outputs, which are read back.
#version 450
struct Pair { vec2 first; float second[2]; };
layout(location = 0) in vec4 position;
layout(location = 1) in mat2x3 matrix;
layout(location = 3) in vec2 offsets[2];
layout(location = 0) out mat3x2 transposed;
layout(location = 3) out Pair pair;
layout(location = 6) out Block {
  flat int index;
  noperspective vec2 linear[2];
  layout(location = 11) vec3 far;
} block;
void main() {
  gl_Position = position;
  transposed = transpose(matrix);
  pair = Pair(offsets[1], float[](offsets[0].y, offsets[0].x));
  block.index = gl_VertexIndex;
  block.linear = offsets;
  block.linear[gl_VertexIndex & 1] += pair.first;
  block.far = matrix * transposed[1] + gl_Position.zxy;
}
