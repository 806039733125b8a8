// what: A workgroup value at an address of each invocation's own decides a barrier alike for all, but differs.
// storage 0:1 i32 77*4
// expect 0:1 i32 41 32 23 14

#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

shared int own[4], tile[4];
void main() {
  uint i = gl_LocalInvocationID.x;
  own[i] = int(i) + 1;
  barrier();
  int mine = own[i];
  if (mine > 0) {
    tile[i] = 10 * mine;
    barrier();
    dst[i] = tile[3u - i] + mine;
  }
}
