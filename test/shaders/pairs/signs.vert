// Locations whose components mix signs in one stage.
// targets: core
#version 450
layout(location = 0) in vec4 position;
layout(location = 0, component = 0) flat out int unread;
layout(location = 0, component = 1) flat out uint count;
layout(location = 1, component = 0) flat out uint mask;
layout(location = 1, component = 1) flat out int offset;

void main() {
  vec2 corner = vec2(gl_VertexIndex % 3 == 1 ? 3.0 : -1.0, gl_VertexIndex % 3 == 2 ? 3.0 : -1.0);
  gl_Position = vec4(corner, 0.5, 1.0);
  unread = 1;
  count = 0x80000000u + uint(gl_VertexIndex);
  mask = 3u;
  offset = -1 - int(abs(position.x) * 100.0);
}
