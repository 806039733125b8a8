// what: A variable with one store is its value only where that store has surely run last.
// storage 0:0 i32 3 0
// storage 0:1 i32 77*5
// expect 0:1 i32 3 9 12 5 7

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

void main() {
  int copy = src[0];
  src[0] = 9;
  dst[0] = copy;
  dst[1] = src[0];

  int previous, sum = 0;
  for (int i = 0; i < copy; i++) {
    if (i > 0) sum += previous;
    previous = 4 * (i + 1);
  }
  dst[2] = sum;

  int maybe = 5;
  if (src[1] != 0) maybe = 6;
  dst[3] = maybe;

  int step = 1, total = 0;
  for (int i = 0; i < copy; i++, total += step) {
    step = 1;
    if (i == 1) continue;
    step = 3;
  }
  dst[4] = total;
}
