// what: y is negated on every way out, and never in what the shader reads back.
// options: --flip-y
#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out float height;
void main() {
  gl_Position = position;
  height = gl_Position.y;
  if (gl_VertexIndex % 4 == 0) return;
  gl_Position.y += 0.1;
}
