#version 450
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) buffer Result { int width; };

void main() { width = textureSize(line, 0); }
