// what: Invocations past the end return, as shipped shaders have them do, and the others go on through their barriers.
// uniform 0:2 i32 3 2 0 0
// storage 0:1 i32 77*4
// expect 0:1 i32 12 10 11 77

#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 1) buffer Dst { int dst[]; };
layout(set = 0, binding = 2) uniform U { uint count; int rounds; };

shared int tile[4];
void main() {
  uint i = gl_LocalInvocationID.x;
  if (i >= count) return;
  int v = 10 + int(i);
  for (int k = 0; k < rounds; k++) {
    tile[i] = v;
    barrier();
    v = tile[(i + 1u) % count];
    barrier();
  }
  dst[i] = v;
}
