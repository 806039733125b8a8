// A scan of each workgroup's 128 values.
// dispatch: 2048 1 1
// storage: 0 u32 256 f32 ?*524287
// storage: 1 f32 0*524288
#version 450
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Input { uint size; float values[]; };
layout(binding = 1) buffer Output { float results[]; };
shared float sums[128];

void main() {
  uint own = gl_LocalInvocationIndex;
  sums[own] = values[gl_GlobalInvocationID.x];
  for (uint reach = 1; reach < 128; reach *= 2) {
    barrier();
    float earlier = own >= reach ? sums[own - reach] : 0;
    barrier();
    sums[own] += earlier;
  }
  results[gl_GlobalInvocationID.x] = sums[own];
}
