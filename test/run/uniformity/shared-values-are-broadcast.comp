// what: Barriers depend on a lane of a workgroup vector, a workgroup atomic and a word of a written buffer.
// storage 0:0 i32 0 1
// storage 0:1 i32 77*4
// expect 0:0 i32 2 1
// expect 0:1 i32 3 0 1 2

#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) coherent buffer State { int rounds; int lane; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

shared ivec2 pair;
shared int count, tile[4];
int v;
void rotate() {
  uint i = gl_LocalInvocationID.x;
  tile[i] = v;
  barrier();
  v = tile[(i + 1u) & 3u];
  barrier();
}
void main() {
  v = int(gl_LocalInvocationID.x);
  if (v == 3) {
    pair = ivec2(0, 1);
    count = 0;
    rounds = 2;
  }
  memoryBarrierBuffer();
  barrier();
  atomicAdd(count, 1);
  barrier();
  for (int k = 0; k < pair[lane]; k++) rotate();
  if (pair.x != 0) rotate();
  for (int k = 0; k < count; k++) rotate();
  for (int k = 0; k < rounds; k++) rotate();
  dst[gl_LocalInvocationID.x] = v;
}
