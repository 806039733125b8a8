// what: Infinities and negative zero survive in tables, initializers and the defaults of overrides.
// storage 0:0 i32 1 2
// storage 0:1 hex 0*9
// expect 0:1 hex 7f800000 80000000 ff800000 7f800000 80000000 7f7fffff 00800000 3dcccccd 4b7fffff

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { float dst[]; };
layout(constant_id = 0) const float far = 1.0 / 0.0;
layout(constant_id = 1) const float nothing = -0.0;

const float table[3] = float[](1.0, 1.0 / 0.0, -0.0);
float lowest = -1.0 / 0.0;

void main() {
  dst[0] = table[src[0]];
  dst[1] = table[src[1]];
  dst[2] = lowest;
  dst[3] = far;
  dst[4] = nothing;
  dst[5] = 3.402823466e38;
  dst[6] = 1.17549435e-38;
  dst[7] = 0.1;
  dst[8] = 16777215.0;
}
