// A specialization constant says how many locations an input takes.
#version 450
layout(constant_id = 0) const int COUNT = 2;
layout(location = 0) in vec4 colors[COUNT];
layout(location = 0) out vec4 color;

void main() { color = colors[COUNT - 1]; }
