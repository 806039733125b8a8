// what: A store that is overwritten is dead only if no jump or load comes between.
// storage 0:0 i32 1 2
// storage 0:1 i32 77*3
// expect 0:1 i32 10 21 4

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

void main() {
  int x = 0;
  for (int i = 0; i < src[1]; i++) {
    x = 10;
    if (i == src[0]) break;
    x = 11;
  }
  dst[0] = x;

  int y = 20;
  if (src[0] == 1) dst[1] = y + 1;
  y = 3;
  y = src[1] * 2;
  dst[2] = y;
}
