// what: each of four invocations stores its own constant lane of shared vectors, whose neighbours in memory survive
// storage 0:0 u32 7 8 9 10 0 0 0 77 0 0 0 88 0*4
// expect 0:0 u32 1 2 3 4 0 0 0 77 5 6 7 88 10 20 30 40
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uvec4 lanes; uvec3 triples[2]; uvec4 gathered; };
shared uvec4 tile;
void main() {
  uint i = gl_LocalInvocationIndex;
  if (i == 0) { lanes.x = 1; triples[1].x = 5; tile.x = 10; }
  if (i == 1) { lanes.y = 2; triples[1].y = 6; tile.y = 20; }
  if (i == 2) { lanes.z = 3; triples[1].z = 7; tile.z = 30; }
  if (i == 3) { lanes.w = 4; tile.w = 40; }
  barrier();
  if (i == 0) gathered = tile;
}
