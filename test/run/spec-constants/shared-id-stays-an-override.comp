// what: A workgroup size and a constant with its id and another default size a shared array of rows, unspecialized.
// storage 0:0 u32 9 9 9
// expect 0:0 u32 1 32 7

#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const int kBlock = 32;
layout(constant_id = 1) const uint kRows = 2;
layout(binding = 0) buffer Data { uint v[]; };
shared uint sums[kRows][3][kBlock];

void main() {
  sums[1][2][kBlock - 1] = 3;
  sums[1][1][kBlock - 1] = 4;
  sums[0][2][kBlock - 1] = 100;
  sums[1][2][0] = 200;
  v[0] = gl_WorkGroupSize.x;
  v[1] = kBlock;
  v[2] = sums[1][2][31] + sums[1][1][31];
}
