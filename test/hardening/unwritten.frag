// The left column leaves its output unwritten.
#version 450
layout(location = 0) out uint color;

void main() {
  if (gl_FragCoord.x > 1) color = 5;
}
