// what: the translation discards one more column of pixels.
// verdict: differs
// options: --overrides 0=14
#version 450
layout(constant_id = 0) const int edge = 13;
void main() {
  if (int(gl_FragCoord.x) < edge) discard;
}
