// what: the coverage mask as an input.
#version 450
layout(location = 0) out vec4 color;
void main() { color = vec4(gl_SampleMaskIn[0], bitCount(gl_SampleMaskIn[0]), 0.0, 1.0); }
