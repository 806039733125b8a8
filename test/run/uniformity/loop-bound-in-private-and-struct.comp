// what: Nested loops of barriers, with break and continue, are bounded by a Private variable and a struct's member.
// uniform 0:2 i32 4 3 0 0
// storage 0:1 i32 77*4
// expect 0:1 i32 302 303 300 301

#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 1) buffer Dst { int dst[]; };
layout(set = 0, binding = 2) uniform U { int outer; int inner; };

struct Context { uint lane; int inner; };
shared int tile[4];
int bound;
void set_up() { bound = outer; }
void main() {
  set_up();
  Context c = Context(gl_LocalInvocationID.x, inner);
  int v = int(c.lane), added = 0;
  for (int j = 0; j < bound; j++) {
    if (j == 1) continue;
    for (int k = 0; k < c.inner; k++) {
      if (k == 2) break;
      tile[c.lane] = v;
      barrier();
      v = tile[(c.lane + 1u) & 3u];
      barrier();
    }
    added += 100;
  }
  dst[c.lane] = v + added;
}
