// what: comparisons whose operands turn out to be constants keep their signedness when they are folded.
// storage 0:0 u32 7*8
// expect 0:0 u32 1 1 0 0 0 0 1 1
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Out { uint results[]; };
void main() {
  int low = -1, high = 1;
  uint large = 0xffffffffu, small = 1u;
  results[0] = uint(low < high);
  results[1] = uint(low <= high);
  results[2] = uint(low > high);
  results[3] = uint(low >= high);
  results[4] = uint(large < small);
  results[5] = uint(large <= small);
  results[6] = uint(large > small);
  results[7] = uint(large >= small);
}
