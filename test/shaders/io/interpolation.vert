// what: each interpolation qualifier on outputs, with a w that differs between vertices.
#version 450
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 value;
layout(location = 2) in ivec2 signed_value;
layout(location = 4) in uint unsigned_value;
layout(location = 0) out vec4 smooth_out;
layout(location = 1) noperspective out vec3 linear_out;
layout(location = 2) flat out vec2 flat_out;
layout(location = 3) out ivec2 signed_out;
layout(location = 6) flat out uint unsigned_out;
layout(location = 7) centroid out float centroid_out;
invariant gl_Position;
void main() {
  gl_Position = position;
  smooth_out = value;
  linear_out = value.wzy;
  flat_out = value.yx;
  signed_out = -signed_value;
  unsigned_out = unsigned_value * 3u;
  centroid_out = value.z;
}
