#version 450
layout(location = 0) out vec4 first;
layout(location = 3) out vec4 without_attachment;

void main() { first = without_attachment = vec4(1.0); }
