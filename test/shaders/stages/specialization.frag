// what: specialization constants of each type, alone, in expressions, in a composite and as an array's length.
#version 450
layout(constant_id = 0) const bool invert = false;
layout(constant_id = 1) const int shift = -3;
layout(constant_id = 7) const uint mask = 5u;
layout(constant_id = 8) const float gain = 1.5;
layout(constant_id = 9) const int taps = 3;
const int derived = invert ? shift * 2 : shift + int(mask);
const ivec2 pair = ivec2(shift, derived);
layout(location = 0) in vec2 value;
layout(location = 0) out vec4 color;
void main() {
  float weights[taps];
  for (int i = 0; i < taps; i++) weights[i] = value.x + i;
  color = vec4(pair * gain, weights[taps - 1], invert ? -value.y : value.y + (uint(gl_FragCoord.x) & mask));
}
