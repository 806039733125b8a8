// what: Doubles keep their offsets in uniform and storage buffers: vectors, row-major matrices and whole structs.
// uniform 0:0 u32 7 0*7 hex 9999999a 3ff19999 9999999a 40019999 66666666 400a6666 9999999a 40119999 0 40160000 66666666 401a6666 cccccccd 401ecccc 9999999a 40219999
// storage 0:1 u32 77*40
// expect 0:1 u32 7 77*7 hex 9999999a 3ff19999 9999999a 40019999 66666666 400a6666 u32 77*2 hex 0 40160000 cccccccd 401ecccc 66666666 401a6666 9999999a 40219999
// expect 0:1 u32 _*24 77*8 hex 66666666 400a6666 9999999a 40019999 9999999a 3ff19999 u32 77*2

#version 450
layout(local_size_x = 1) in;
struct Body { uint id; dvec3 position; };
layout(binding = 0, std140) uniform In { uint id; dvec3 position; double mass; dmat2 m; } given;
layout(binding = 1, std430) buffer Out { Body body; layout(row_major) dmat2 m; dvec3 path[]; };
shared Body staged;

void main() {
  staged = Body(given.id, given.position);
  body = staged;
  m = given.m;
  path[1] = staged.position.yyx;
  path[given.id - 6u][given.id - 7u] = body.position[given.id - 5u];
}
