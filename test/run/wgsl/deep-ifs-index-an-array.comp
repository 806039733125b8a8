// what: The conditions of Ifs that are too deep for WGSL index an array by a value from an arm further out.
// storage 0:0 i32 5 70 20 30 1
// storage 0:1 i32 0*4
// expect 0:1 i32 6 65 22 31

#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

#define LEVEL(inner) if (limits[i] > level) { level++; dst[i]++; inner }
#define FOUR(inner) LEVEL(LEVEL(LEVEL(LEVEL(inner))))
#define SIXTEEN(inner) FOUR(FOUR(FOUR(FOUR(inner))))

void main() {
  int limits[4] = int[4](src[0], src[1], src[2], src[3]);
  limits[src[4] + 1]++;
  if (src[4] > 0) {
    int i = int(gl_LocalInvocationIndex) * src[4], level = 0;
    dst[i] = 1;
    SIXTEEN(SIXTEEN(SIXTEEN(SIXTEEN(;))))
  }
}
