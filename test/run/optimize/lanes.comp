// what: Joined lane stores keep the other lanes, and loads between them see each store.
// storage 0:0 i32 1 2 3 4
// storage 0:1 i32 77*8
// expect 0:1 i32 3 2 1 4 7 8 20 0

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

ivec4 v;
void next() { v.y = v.x + 1; }

void main() {
  v = ivec4(src[0], src[1], src[2], src[3]);
  v.zx = v.xz;
  dst[0] = v.x; dst[1] = v.y; dst[2] = v.z; dst[3] = v.w;

  v.x = 7;
  next();
  v.z = v.y;
  v.w = 0;
  dst[4] = v.x; dst[5] = v.z;

  ivec2 rows[2] = ivec2[](ivec2(0), ivec2(0));
  rows[src[0]].x = 10;
  rows[src[0] - 1].y = 20;
  dst[6] = rows[0].y; dst[7] = rows[1].y;
}
