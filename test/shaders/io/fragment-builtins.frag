// what: position and facing come in, and depth goes out.
#version 450
layout(location = 0) out vec4 color;
void main() {
  color = gl_FrontFacing ? gl_FragCoord : -gl_FragCoord.wzyx;
  gl_FragDepth = gl_FragCoord.z * 0.5;
  if (gl_FrontFacing) gl_FragDepth += 0.25;
}
