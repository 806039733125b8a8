#version 450
layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 uv;

void main() {
  uv = fract(corner);
  gl_Position = vec4(ceil(corner), 0, 1);
}
