// what: Dropping an else after an exit, or a jump at the end of a block, changes no path.
// storage 0:0 i32 0 1 2 3
// storage 0:1 i32 77*12
// expect 0:1 i32 102 30 54 104 80 79 78 78 82 80 79 80

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

int classify(int x) {
  int r = 1;
  if (x == 0) { r = 2; } else if (x == 1) { return 30; } else { r = 4; }
  if (x != 2) { r += 100; } else { return r + 50; }
  return r;
}

void visit(int x) {
  for (int i = 0; i < 3; i++) {
    switch (x) {
      case 0: dst[4] += 1; continue;
      case 1: if (i == 1) break; dst[5] += 1; break;
      case 2: if (i == 0) { dst[6] += 1; continue; } else { break; }
      default: dst[7] += 1; return;
    }
    dst[8] += 1;
  }
  switch (x) { default: dst[9] += 1; if (x == 1) break; dst[10] += 1; }
  switch (x) { default: dst[11] += 1; }
}

void main() {
  for (int i = 0; i < 4; i++) { dst[i] = classify(src[i]); visit(src[i]); }
}
