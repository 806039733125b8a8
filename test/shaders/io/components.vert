// what: several attributes, and several outputs, share a location.
#version 450
layout(location = 0) in vec4 position;
layout(location = 1, component = 0) in vec2 a;
layout(location = 1, component = 3) in float b;
layout(location = 0, component = 1) out vec2 middle;
layout(location = 0, component = 3) out float last;
layout(location = 1, component = 2) flat out int only;
void main() {
  gl_Position = position;
  middle = a.yx;
  last = b;
  only = gl_VertexIndex + 1;
}
