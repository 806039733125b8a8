// what: A temporary becomes the variable that it is copied to only if nothing can tell the two apart.
// storage 0:0 i32 3 1
// storage 0:1 i32 77*7
// expect 0:1 i32 9 6 4 13 5 2 45

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

void add(inout int a, int b) { a += b; a += b; }
int both(inout int a, inout int b) { a *= 2; b *= 2; return a; }
void sign_of(int v, out int s) { if (v < 0) s = -1; else s = 1; }
void count_up(inout int a) { a++; }
int nested(inout int a) { count_up(a); return a; }

void main() {
  int x = src[0];
  add(x, x);
  dst[0] = x;

  int y = src[0];
  dst[1] = both(y, y);

  int z = src[0];
  int before = z;
  sign_of(z, z);
  dst[2] = z + before;

  int w = 0;
  for (int i = 0; i < src[0]; i++) {
    int old = w;
    w += 1;
    w = old + nested(w);
  }
  dst[3] = w - 1;

  int a = src[0], b = src[1];
  for (int i = 0; i < 2; i++) {
    count_up(a);
    if (i == 1) break;
    count_up(b);
  }
  dst[4] = a;
  dst[5] = b;

  int m = src[0];
  for (int i = 0; i < 2; i++) {
    m = src[1] == i ? m * m + src[0] * src[1] + src[0] * 2 : m + src[0] * src[1] + src[1] * 0;
  }
  dst[6] = m;
}
