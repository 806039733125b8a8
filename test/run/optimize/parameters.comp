// what: A pointer parameter becomes a value only if no caller can see the callee's stores.
// storage 0:0 i32 3 4
// storage 0:1 i32 77*7
// expect 0:1 i32 3 9 6 7 12 7 3

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

int triangle(int n) {
  int sum = 0;
  while (n > 0) sum += n--;
  return sum;
}
void twice(inout int x) { x *= 2; }
void twice_through(inout int x) { twice(x); }
void split(int v, out int low, out int high) { low = v & 3; high = v >> 2; }
int bump(inout int x) { return ++x; }

void main() {
  int n = src[0];
  dst[1] = triangle(n) + n;
  dst[0] = n;
  twice_through(n);
  dst[2] = n;
  int low, high;
  split(31, low, high);
  dst[3] = high;
  dst[6] = low;
  int m = src[0];
  for (int i = 0; i < 2; i++) twice(m);
  dst[4] = m;
  int unread = src[0], read = src[0];
  bump(read);
  dst[5] = bump(unread) + read - 1;
}
