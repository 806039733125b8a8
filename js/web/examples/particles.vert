#version 450
layout(set = 0, binding = 0, row_major) uniform Camera { mat4 view_projection; } camera;
layout(location = 0) in vec3 center;
layout(location = 1) in float radius;

void main() {
  gl_Position = camera.view_projection * vec4(center, 1.0);
  gl_PointSize = radius / gl_Position.w;
}
