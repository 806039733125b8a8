// what: Ifs that are too deep for WGSL are flattened inside a loop, with else arms, jumps and values that cross them.
// storage 0:0 i32 3 80 20 41 64 0
// storage 0:1 i32 77*6
// expect 0:1 i32 -5 2075 -1 -1 188 -1

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

#define LEVEL(inner) { int here = r * 3 % 17; if (x > ++level) { inner r += here; } else if (x == 20) continue; else if (x == 41) return -r; else r -= here; }
#define FOUR(inner) LEVEL(LEVEL(LEVEL(LEVEL(inner))))
#define SIXTEEN(inner) FOUR(FOUR(FOUR(FOUR(inner))))

int walk(int first) {
  int r = 1;
  for (int i = first; i < 6; i += 3) {
    int x = src[i], level = 0;
    SIXTEEN(SIXTEEN(SIXTEEN(SIXTEEN(FOUR(r += 1000;)))))
    r++;
  }
  return r;
}

void main() {
  for (int i = 0; i < 6; i++) dst[i] = walk(i);
}
