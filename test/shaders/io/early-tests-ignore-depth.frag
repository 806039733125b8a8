// what: Early tests ignore a depth that the shader writes, so the output has none.
#version 450
layout(early_fragment_tests) in;
layout(location = 0) out vec4 colour;
void main() {
  gl_FragDepth = 0.5;
  colour = vec4(gl_FragDepth);
}
