#version 450
layout(local_size_x = 8) in;
// It sizes an array in a function, which no WGSL override can.
layout(constant_id = 0) const uint kTerms = 2;
layout(push_constant) uniform Step { uint factor; } step;
layout(set = 0, binding = 0) buffer Numbers { uint numbers[]; };

// Replaces each x by factor * (1 + x + x * x + ...).
void main() {
  uint powers[kTerms];
  powers[0] = 1;
  for (uint i = 1; i < kTerms; ++i) powers[i] = powers[i - 1] * numbers[gl_GlobalInvocationID.x];
  uint sum = 0;
  for (uint i = 0; i < kTerms; ++i) sum += powers[i];
  numbers[gl_GlobalInvocationID.x] = step.factor * sum;
}
