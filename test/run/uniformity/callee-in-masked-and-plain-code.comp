// what: A function with barriers, a result and an inout parameter is called plainly, from a taken case and from an untaken one.
// uniform 0:2 i32 2 0 0 0
// storage 0:1 i32 77*8
// expect 0:1 i32 2 3 0 1 2 2 2 2

#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 1) buffer Dst { int dst[]; };
layout(set = 0, binding = 2) uniform U { uint mode; };

shared int tile[4];
int rotate(int v, inout int calls) {
  uint i = gl_LocalInvocationID.x;
  calls++;
  tile[i] = v;
  barrier();
  int next = tile[(i + 1u) & 3u];
  barrier();
  for (int k = 0; k < 4; k++) {
    if (k == next) return k;
  }
  return -1;
}
void main() {
  uint i = gl_LocalInvocationID.x;
  int calls = 0;
  int v = rotate(int(i), calls);
  switch (mode + i / 4u) {
    case 1u: v = rotate(v + 1, calls); break;
    case 2u: v = rotate(v, calls); break;
    default: v = 99;
  }
  dst[i] = v;
  dst[4u + i] = calls;
}
