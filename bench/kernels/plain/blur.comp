// A weighted blur of 9 by 9, with signed coordinates that are clamped at the edges.
// dispatch: 32 64 1
// storage: 0 u32 256 f32 ?*524287
// storage: 1 f32 0*524288
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer Input { int size; float values[]; };
layout(binding = 1) buffer Output { float results[]; };
const float weights[5] = float[](0.227, 0.195, 0.122, 0.054, 0.016);

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  float sum = 0;
  for (int y = -4; y <= 4; ++y) {
    for (int x = -4; x <= 4; ++x) {
      ivec2 near = clamp(at + ivec2(x, y), ivec2(0), ivec2(size - 1));
      sum += values[near.y * size + near.x] * weights[abs(x)] * weights[abs(y)];
    }
  }
  results[at.y * size + at.x] = sum;
}
