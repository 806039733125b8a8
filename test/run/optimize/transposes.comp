// what: Transposes that cancel leave the same products, for matrices that are not square too.
// storage 0:0 i32 1 2 3
// storage 0:1 i32 77*6
// expect 0:1 i32 14 32 9 15 22 26

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

void main() {
  vec3 a = vec3(src[0], src[1], src[2]), b = a + 3.0;
  mat2x3 m = mat2x3(a, b);
  vec2 p = mat3x2(a.x, b.x, a.y, b.y, a.z, b.z) * a;
  dst[0] = int(p.x); dst[1] = int(p.y);
  vec3 q = a.xy * transpose(m);
  dst[2] = int(q.x); dst[3] = int(q.z);
  mat2 n = mat2(a.xy, b.xy);
  mat3x2 r = transpose(n) * transpose(m);
  dst[4] = int(r[2].x + 7.0); dst[5] = int(r[0].y + 2.0);
}
