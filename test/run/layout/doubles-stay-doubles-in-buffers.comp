// what: With doubles computed as floats, a buffer still holds 64-bit doubles at their offsets.
// options: --allow=doubles
// storage 0:0 hex 7 9 0 3ff80000 0 c0000000 0 40100000
// expect 0:0 hex 6 9 0 c0080000 0 c0000000 0 40100000

#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { int n; double a; dvec2 b; };
void main() {
  n = int(a * b.y);
  a *= b.x;
}
