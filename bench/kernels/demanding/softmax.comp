// A reduction in each workgroup, after an early return that is uniform since the workgroup is one row high.
// dispatch: 1 1024 1
// storage: 0 u32 1000 f32 ?*65536
// storage: 1 f32 0*65536
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { uint rows; float values[]; };
layout(binding = 1) buffer Output { float results[]; };
shared float sums[64];

void main() {
  uint own = gl_LocalInvocationID.x, row = gl_GlobalInvocationID.y;
  if (row >= rows) return;
  float weight = exp(values[row * 64 + own]);
  sums[own] = weight;
  barrier();
  for (uint reach = 32; reach > 0; reach >>= 1) {
    if (own < reach) sums[own] += sums[own + reach];
    barrier();
  }
  results[row * 64 + own] = weight / sums[0];
}
