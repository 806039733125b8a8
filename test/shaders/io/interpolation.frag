// what: each interpolation qualifier, on scalars, vectors and integers.
#version 450
layout(location = 0) in vec4 smooth_value;
layout(location = 1) noperspective in vec3 linear_value;
layout(location = 2) flat in vec2 flat_value;
layout(location = 3) flat in int signed_value;
layout(location = 5) flat in uvec3 unsigned_value;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out uvec4 third;
void main() {
  first = smooth_value;
  second = vec4(linear_value, flat_value.x - flat_value.y);
  third = uvec4(unsigned_value, signed_value);
}
