// Exchanges the axes of a tensor, with the divisions by unknown extents that such kernels are made of.
// dispatch: 4096 1 1
// storage: 0 u32 256 f32 ?*524287
// storage: 1 f32 0*524288
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { int size; float values[]; };
layout(binding = 1) buffer Output { float results[]; };

void main() {
  int at = int(gl_GlobalInvocationID.x);
  float sum = 0;
  for (int turn = 0; turn < 4; ++turn) {
    int from = at + turn;
    sum += values[(from / (size * size) * size + from % size) * size + from / size % size];
  }
  results[at] = sum;
}
