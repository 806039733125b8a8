#version 450
layout(constant_id = 0) const int sample_count = 16;
layout(location = 0) out vec4 color;
void main() { color = vec4(gl_SamplePosition, 1.0 / sample_count, 1); }
