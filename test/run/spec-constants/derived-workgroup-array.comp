// what: A workgroup array is sized by an expression of an override, which the code also reads.
// storage 0:0 i32 0 0
// expect 0:0 i32 28 7

#version 450
layout(local_size_x = 1) in;
layout(constant_id = 3) const int half_size = 3;
const int size = half_size * 2 + 1;
layout(binding = 0) buffer Dst { int dst[]; };
shared int table[size];
void main() {
  for (int i = 0; i < size; ++i) table[i] = i + 1;
  for (int i = 0; i < size; ++i) atomicAdd(dst[0], atomicExchange(table[i], 0));
  dst[1] = size;
}
