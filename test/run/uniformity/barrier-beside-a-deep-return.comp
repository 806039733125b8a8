// what: Ifs too deep for WGSL are laid out in a row, which puts one arm's divergent return ahead of the other's barrier.
// uniform 0:2 i32 0 0 0 0
// storage 0:1 i32 77*4
// expect 0:1 i32 3 2 1 0

#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 1) buffer Dst { int dst[]; };
layout(set = 0, binding = 2) uniform U { int mode; };

#define NEST1(body) if (dst[i]++ != 0) { body dst[i]--; }
#define NEST4(body) NEST1(NEST1(NEST1(NEST1(body))))
#define NEST20(body) NEST4(NEST4(NEST4(NEST4(NEST4(body)))))

shared int tile[4];
void main() {
  int i = int(gl_LocalInvocationIndex), v = 0;
  if (mode != 0) {
    NEST20(NEST20(NEST20(NEST20(if (i == 1) return;))))
  } else {
    tile[i] = i;
    barrier();
    v = tile[3 - i];
  }
  dst[i] = v;
}
