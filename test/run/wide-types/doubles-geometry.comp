// what: Geometry and matrices of doubles keep bits that floats lose: 2^30 + 1 is among the operands.
// storage 0:0 hex 400000 41d00000 0 40000000 0 c0080000 0 40100000 0 bff00000 0 3fe00000
// storage 0:1 u32 0*22
// expect 0:1 hex 0 c0000000 6400000 c1c00000 2400000 c1d00000 500000 41f40000
// expect 0:1 hex _*8 400000 41d00000 0 c0000000 700000 41f00000 0 40100000 a00000 41f00000
// expect 0:1 hex _*18 0 c0080000 0 40000000

#version 450
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer In { double x[]; };
layout(binding = 1) buffer Out { double y[]; };

uint at = 0;
void put(double v) { y[at++] = v; }
void put(dvec2 v) { put(v.x); put(v.y); }

void main() {
  dvec3 a = dvec3(x[0], x[1], x[2]), b = dvec3(x[3], x[4], x[5]), normal = cross(a, b);
  put(normal.xy);
  put(normal.z);
  put(length(a.x * dvec2(3, 4)));
  put(reflect(a.xy, dvec2(0, b.y)));
  dmat2 m = dmat2(a.xy, a.z, b.x);
  put(m * b.xy);
  put(determinant(m));
  put(dvec2(transpose(m)[0][1], faceforward(a.y, b.x, b.y)));
}
