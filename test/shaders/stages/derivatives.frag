// what: each derivative, of a function that is not linear, so that fine and coarse differ.
#version 450
layout(location = 0) out vec3 plain;
layout(location = 1) out vec3 fine;
layout(location = 2) out vec3 coarse;
void main() {
  float f = gl_FragCoord.x * gl_FragCoord.y * (3.0 - gl_FragCoord.y);
  plain = vec3(dFdx(f), dFdy(f), fwidth(f));
  fine = vec3(dFdxFine(f), dFdyFine(f), fwidthFine(f));
  coarse = vec3(dFdxCoarse(f), dFdyCoarse(f), fwidthCoarse(f));
}
