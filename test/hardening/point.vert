// A point at the centre of the last of 2 by 2 pixels, with no size.
#version 450

void main() { gl_Position = vec4(0.5, -0.5, 0, 1); }
