// what: Lengths follow from a signed modulo and from lanes of a vector, for a shared array and for a function's.
// storage 0:0 i32 9 9 9
// expect 0:0 i32 3 10 13

#version 450
layout(local_size_x = 1) in;
layout(constant_id = 0) const int kA = 13;
layout(constant_id = 1) const int kB = 4;
const ivec2 kPair = ivec2(kB, 1) * 2 + 2;
layout(binding = 0) buffer Data { int v[]; };
shared int row[kA % 5];

void main() {
  int own[kPair.x];
  own[kPair.x - 1] = 10;
  row[kA % 5 - 1] = 3;
  v[0] = row[v[0] - 7];
  v[1] = own[v[1]];
  v[2] = row.length() + own.length();
}
