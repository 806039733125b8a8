// what: Nested operators keep their grouping, and comparisons in argument lists do not start a template.
// storage 0:0 i32 12 5 2 1
// storage 0:1 i32 77*12
// expect 0:1 i32 8 12 7 48 18 0 1 1 5 1 8 4

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

int pick(bool a, bool b) { return int(a) * 2 + int(b); }

void main() {
  int a = src[0], b = src[1], c = src[2], d = src[3];
  dst[0] = a - (b - c) - d;
  dst[1] = a / (b / c) * (b % (c + d));
  dst[2] = a & b | c ^ (a | d) & b;
  dst[3] = a << c + d >> d;
  dst[4] = -(-a) - -b + ~(-c);
  dst[5] = int(a < b == c > d);
  dst[6] = int(c < a >> d);
  bvec2 pair = bvec2(b < a, c > d);
  dst[7] = int(all(pair));
  bvec3 triple = bvec3(d > 0 && c < b, !(a >= b), a >> d >= b);
  dst[8] = int(triple.x) + 2 * int(triple.y) + 4 * int(triple.z);
  dst[9] = pick(a < b, c > d);
  dst[10] = (ivec2(a) - ivec2(b, c) * ivec2(d + 1)).y;
  dst[11] = (ivec2(a + 1) / ivec2(c + d)).x;
}
