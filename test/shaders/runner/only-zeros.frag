// what: nothing but zero is written.
// verdict: inconclusive outputs are untouched
#version 450
layout(location = 0) out vec4 color;
void main() { color = vec4(0.0); }
