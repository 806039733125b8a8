// Counts floats into 256 bins, first in workgroup memory.
// dispatch: 2048 1 1
// storage: 0 u32 256 f32 ?*524287
// storage: 1 u32 0*524288
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { uint size; float values[]; };
layout(binding = 1) buffer Output { uint totals[256]; };
shared uint bins[256];

void main() {
  uint own = gl_LocalInvocationIndex;
  for (uint i = own; i < 256; i += 64) bins[i] = 0;
  barrier();
  for (uint i = 0; i < 16; ++i) atomicAdd(bins[uint(values[gl_GlobalInvocationID.x + i * size] * 255)], 1);
  barrier();
  for (uint i = own; i < 256; i += 64) atomicAdd(totals[i], bins[i]);
}
