// Stores whole values that have padding.
#version 450
struct Gappy { float first; vec3 second; };
layout(set = 0, binding = 0) buffer Data { Gappy one; mat2x3 columns; vec3 many[5]; vec3 grid[3][3]; };

void main() {
  one = Gappy(0, vec3(0));
  columns = mat2x3(0);
  many = vec3[](vec3(0), vec3(0), vec3(0), vec3(0), vec3(0));
  vec3 row[3] = vec3[](vec3(0), vec3(0), vec3(0));
  grid = vec3[][](row, row, row);
}
