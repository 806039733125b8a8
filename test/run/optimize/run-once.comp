// what: Loops and switches that run once lose their breaks, and constant branches their other arm.
// storage 0:0 i32 1 2
// storage 0:1 i32 77*6
// expect 0:1 i32 1 12 30 6 1 77

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

int classify(int x) {
  int r = 0;
  do {
    if (x == 0) break;
    r = 1;
    if (x == 1) break;
    r += 11;
  } while (false);
  return r;
}

void main() {
  dst[0] = classify(src[0]);
  dst[1] = classify(src[1]);

  int r = 0;
  switch (0) {
    case 1: r = 5; break;
    default:
      if (src[0] == 1) {
        if (src[1] == 1) break;
        r = 10;
      }
      r += 20;
  }
  dst[2] = r;

  bool skip = false;
  int total = 0;
  for (int i = 0; i < 5; i++) {
    switch (0) {
      default:
        if (i == 4) continue;
        if (skip) break;
        total += i;
    }
  }
  dst[3] = total;

  switch (0) {
    default:
      dst[4] = 1;
      if (src[0] == 1) break;
      dst[5] = 2;
  }
}
