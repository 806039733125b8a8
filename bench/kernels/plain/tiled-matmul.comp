// The product of two matrices of 256 by 256, through workgroup memory.
// dispatch: 32 32 1
// storage: 0 u32 256 f32 ?*524287
// storage: 1 f32 0*524288
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer Input { uint size; float values[]; };
layout(binding = 1) buffer Output { float results[]; };
shared float left[8][8];
shared float right[8][8];

void main() {
  uvec2 own = gl_LocalInvocationID.xy;
  uvec2 at = gl_GlobalInvocationID.xy;
  float sum = 0;
  for (uint tile = 0; tile < size; tile += 8) {
    left[own.y][own.x] = values[at.y * size + tile + own.x];
    right[own.y][own.x] = values[(size + tile + own.y) * size + at.x];
    barrier();
    for (int k = 0; k < 8; ++k) sum += left[own.y][k] * right[k][own.x];
    barrier();
  }
  results[at.y * size + at.x] = sum;
}
