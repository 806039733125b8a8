// what: the translation is given a constant that is off by a thousandth.
// verdict: differs
// options: --overrides 0=1.001
#version 450
layout(constant_id = 0) const float gain = 1.0;
layout(location = 0) in vec2 value;
layout(location = 0) out vec2 color;
void main() { color = value * gain; }
