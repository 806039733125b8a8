// what: a shader with no attributes builds its triangles from the signed vertex and instance indices.
#version 450
const vec2 corners[3] = vec2[](vec2(-0.8, -0.7), vec2(0.9, -0.4), vec2(0.1, 0.8));
layout(location = 0) out vec2 ids;
void main() {
  gl_Position = vec4(corners[gl_VertexIndex % 3], 0.5, 1.0);
  ids = vec2(gl_VertexIndex - 5, gl_InstanceIndex - 3);
}
