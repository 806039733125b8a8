// what: the translation takes the derivative of another value, in whole quads.
// verdict: differs
// options: --overrides 0=3
#version 450
layout(constant_id = 0) const float scale = 2.0;
layout(location = 0) in float given;
layout(location = 0) out float result;
void main() { result = dFdy(given * scale); }
