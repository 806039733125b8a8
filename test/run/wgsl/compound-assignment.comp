// what: Only a store to the very place that was read becomes a compound assignment.
// storage 0:0 i32 1 2 7
// storage 0:1 i32 77*8
// expect 0:1 i32 -5 31 32 10 4 1 3 4

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

int total = 1;
int grow() { total *= 10; return 3; }

void main() {
  int i = src[0], j = src[1];
  int a[4] = int[](10, 20, 30, 40);
  a[i] = a[j] + 1;
  a[j] = a[j] - (i - src[2]);
  a[i + j] = a[i + j] / (j * 2);
  a[0] = 5 - a[0];
  int old = a[i];
  i++;
  a[i] = old + 1;
  for (int k = 0; k < 4; k++) dst[k] = a[k];
  total = total + grow();
  dst[4] = total;
  ivec2 v = ivec2(i, src[2]);
  v.x = v.y + 1;
  v <<= ivec2(1, 2);
  v = v % 5;
  dst[5] = v.x;
  dst[6] = v.y;
  dst[7] = dst[6] - -1;
}
