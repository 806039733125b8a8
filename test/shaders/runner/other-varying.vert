// what: the translation has another value in one lane of one output.
// verdict: differs
// options: --overrides 0=2
#version 450
layout(constant_id = 0) const int last = 1;
layout(location = 0) in vec4 position;
layout(location = 3) flat out ivec3 lanes;
void main() {
  gl_Position = position;
  lanes = ivec3(7, 8, last);
}
