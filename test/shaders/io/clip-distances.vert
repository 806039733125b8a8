// what: clip distances cut triangles.
#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out vec2 place;
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[2]; };
void main() {
  gl_Position = position;
  place = position.xy;
  for (int i = 0; i < 2; i++) gl_ClipDistance[i] = position[i] + 0.2 * (i + 1);
}
