// what: Stores to members, elements and lanes add up to the right whole, in loops and branches too.
// storage 0:0 i32 1 2 3
// storage 0:1 i32 77*7
// expect 0:1 i32 1 5 2 30 9 12 8

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

struct Inner { ivec2 v; int k; };
struct Outer { Inner inner; int last; };
struct Box { ivec2 v; };

int sum(Box box) { return box.v.x + box.v.y; }

void main() {
  Outer o = Outer(Inner(ivec2(0), 0), 0);
  o.inner.v.y = src[0];
  Outer before = o;
  o.inner.v.y = 5;
  o.last = src[1];
  dst[0] = before.inner.v.y + before.last;
  dst[1] = o.inner.v.y;
  dst[2] = o.last;

  int table[3];
  table[0] = 10;
  table[1] = 20;
  table[2] = 30;
  dst[3] = table[src[1]];

  int total = 0;
  for (int i = 0; i < src[2]; i++) {
    Box box;
    box.v.x = i;
    box.v.y = 2;
    total += sum(box);
  }
  dst[4] = total;

  Box kept = Box(ivec2(0, 4));
  total = 0;
  for (int i = 0; i < src[2]; i++) {
    kept.v.x = 0;
    total += sum(kept);
  }
  dst[5] = total;

  ivec2 pair = ivec2(1, 2);
  if (src[0] == 1) pair.y = 7;
  dst[6] = pair.x + pair.y;
}
