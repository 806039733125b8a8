// what: matrices, arrays, structs and blocks as inputs, and an array as the output.
#version 450
struct Pair { vec2 first; float second[2]; };
layout(location = 0) in mat3x2 matrix;
layout(location = 3) noperspective in float weights[3];
layout(location = 6) in Pair pair;
layout(location = 9) in Block {
  flat int index;
  noperspective vec2 linear;
  layout(location = 13) vec3 far;
} block;
layout(location = 1) out vec4 colors[2];
void main() {
  colors[0] = vec4(matrix * block.far, pair.first + block.linear);
  colors[1] = vec4(weights[uint(block.index) % 3u], pair.second[0], pair.second[1], matrix[2].y);
}
