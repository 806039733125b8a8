// The fragment stage needs the positions of its samples, and so their number.
// link-options: --sample-count 4
// targets: core
#version 450
layout(location = 0) in vec4 position;

void main() { gl_Position = position; }
