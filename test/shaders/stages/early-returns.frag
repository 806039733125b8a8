// what: outputs are written by a helper, read back, and left through several returns.
#version 450
layout(location = 0) in vec3 value;
layout(location = 1) flat in uint mode;
layout(location = 0) out vec4 color;
void darken(float by) { color.rgb *= by; }
void main() {
  color = vec4(value, 1.0);
  for (uint i = 0u; i < mode % 4u; i++) {
    darken(0.75);
    if (i == 1u && gl_FrontFacing) return;
    color.a += color.r;
  }
  switch (mode % 3u) {
    case 0u: color = color.wzyx;
    case 1u: darken(color.a); return;
  }
  color.g = 2.0;
}
