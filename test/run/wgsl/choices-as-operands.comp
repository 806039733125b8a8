// what: A conditional expression that is printed as `select` serves as an operand of every kind, a switch's selector too.
// storage 0:0 i32 1 -4 2 0 10 20 30 40 0*12
// expect 0:0 i32 _*8 6 8 30 8 3 -2 -3 1 2 7 4 3

#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { int yes, low, two, none; int table[4]; int results[]; };

int twice(int x) { return x * 2; }

void main() {
  bool c = yes > 0;
  int a = low, b = two;
  uint u = uint(two);
  switch (c ? a + 1 : b * 2) {
    case 1: results[0] = 5; break;
    case -3: results[0] = 6; break;
    default: results[0] = 7;
  }
  switch (c ? u - 3u : u * 2u) {
    case 0xFFFFFFFFu: results[1] = 8; break;
    case 4u: results[1] = 9; break;
  }
  results[2] = table[c ? b * 1 : a + 4];
  results[3] = 1 << (c ? u + 1u : u * 2u);
  results[4] = -(c ? a + 1 : b * 2);
  results[5] = (c ? ivec2(a, b) + 2 : ivec2(b) * 2).x;
  results[6] = int(float(c ? a + 1 : b * 2));
  results[7] = int(!(c ? a + 1 > 0 : b * 2 > 0));
  results[8] = ivec2(c ? b + 0 * a : a * 2).y;
  atomicAdd(results[9], c ? b + 5 : a * 2);
  results[10] = twice(c ? a + 6 : b * 2);
  for (int i = 0; i < (c ? b + 1 : a * 2); ++i) results[11] += c ? b - 1 : a * 2;
}
