#version 450
layout(constant_id = 0) const double scale = 1.0;
layout(binding = 0) buffer Data { double data[]; };

void main() { data[0] = scale; }
