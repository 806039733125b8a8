// what: a zero in one lane of a divisor, and failing arithmetic on an override behind names and a ternary, never run
// dispatch: 1 1 1
// storage 0:0 u32 12 4 0 7 7
// expect 0:0 u32 12 4 3 7 7
#version 450
layout(local_size_x = 1) in;
layout(constant_id = 0) const uint N = 0u;
layout(binding = 0) buffer B { uint d[]; };
void main() {
  uvec2 divisor = uvec2(d[1], 0u);
  d[2] = (uvec2(d[0]) / divisor).x;
  uint twice = N * 2u;
  float count = float(twice);
  float scaled = count * 0.5;
  float picked = N > 3u ? float(twice) + 1.0 : count;
  if (N != 0u) {
    d[3] = d[0] / twice + uint(sqrt(scaled - 1.0));
    d[4] = uint(8.0 / picked) + (d[0] >> (twice - 1u));
  }
}
