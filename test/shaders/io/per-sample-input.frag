// what: a `sample` input alone makes the shader run for each sample.
#version 450
layout(location = 0) sample in vec4 value;
layout(location = 0) out vec4 color;
void main() { color = value * value; }
