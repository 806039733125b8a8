// what: A variable that carries a value between rounds is not declared where each round would reset it.
// storage 0:0 i32 4 3
// storage 0:1 i32 77*6
// expect 0:1 i32 12 2 9 9 7 11

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

void bump(inout int x) { x += 2; }

void main() {
  int last, both, through_call;
  ivec2 lanes;
  for (int i = 0; i < src[0]; i++) {
    for (int j = 0; j < src[1]; j++) {
      if (i + j == 0) last = 0; else last += j;
      dst[0] = last;
    }
    if (i % 2 == 0) both = i; else if (i == 1) both = 10;
    dst[1] = both;
    if (i == 0) lanes.y = 6;
    lanes.x = i;
    dst[2] = lanes.x + lanes.y;
    if (i == 0) through_call = 1;
    bump(through_call);
    dst[3] = through_call;
    int by_case;
    switch (i) { case 0: by_case = 5; break; case 1: by_case = 6; break; default: by_case = 7; }
    dst[4] = by_case;
  }
  int skipped;
  for (int i = 0; i < src[0]; i++) {
    if (i == 1) { skipped = 8; continue; }
    if (i > 1) dst[5] = skipped + i;
  }
}
