// what: Products and inverses of transposed matrices, which need not be square, keep their values when the transposes fold.
// storage 0:0 f32 1 2 3 4 5 7 2 -1 0 3 5 1 -2 4 1 -2 3 4 7 2 6
// storage 0:1 u32 77*34
// expect 0:1 f32 6 15 -7 -8 -11 -2 12 9 14 -1 15 15 16 -1 21 22 22 14 35 35 90 4 5 7 0.6 -0.2 -0.7 0.4 1 -2 3 -2 4 -6

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { float src[]; };
layout(set = 0, binding = 1) buffer Dst { float dst[]; };

int at = 0;
vec2 two(int i) { return vec2(src[i], src[i + 1]); }
vec3 three(int i) { return vec3(two(i), src[i + 2]); }
void put(float x) { dst[at++] = x; }
void put(vec2 v) { put(v.x); put(v.y); }
void put(vec3 v) { put(v.xy); put(v.z); }
void put(vec4 v) { put(v.xy); put(v.zw); }
void put(mat2 m) { put(m[0]); put(m[1]); }
void put(mat2x3 m) { put(m[0]); put(m[1]); }
void put(mat3x4 m) { put(m[0]); put(m[1]); put(m[2]); }

void main() {
  mat2x3 a = mat2x3(three(0), three(3));
  mat4x2 b = mat4x2(two(6), two(8), two(10), two(12));
  vec3 v = three(14);
  put(transpose(a) * v);
  put(v.xy * transpose(a));
  put(transpose(b) * transpose(a));
  put(transpose(a) * a);
  put(transpose(transpose(a))[1]);
  put(inverse(transpose(mat2(two(17), two(19)))));
  put(outerProduct(v, v.xy));
}
