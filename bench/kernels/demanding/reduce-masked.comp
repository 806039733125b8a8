// A reduction after an early return that is uniform only because the count is a multiple of 64, so it needs masks.
// dispatch: 1024 1 1
// storage: 0 u32 64000 f32 ?*65536
// storage: 1 f32 0*1024
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { uint count; float values[]; };
layout(binding = 1) buffer Output { float results[]; };
shared float sums[64];

void main() {
  uint own = gl_LocalInvocationID.x;
  if (gl_GlobalInvocationID.x >= count) return;
  sums[own] = values[gl_GlobalInvocationID.x];
  barrier();
  for (uint reach = 32; reach > 0; reach >>= 1) {
    if (own < reach) sums[own] += sums[own + reach];
    barrier();
  }
  if (own == 0) results[gl_WorkGroupID.x] = sums[0];
}
