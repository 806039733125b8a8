// what: A uniform block in scalar layout has a short tight array, a vec3 at offset 4, and dynamic indices into both.
// uniform 0:1 f32 1 2 3 4 5 6 7 i32 2
// storage 0:0 f32 0*5
// expect 0:0 f32 4 7 9 18 3

#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Dst { float dst[]; };
layout(binding = 1, scalar) uniform Src { float a; vec3 v; float list[3]; int i; };
void main() {
  dst[0] = v[i];
  dst[1] = list[i];
  dst[2] = dot(v, vec3(a));
  float copy[3] = list;
  dst[3] = copy[0] + copy[1] + copy[2];
  dst[4] = v.y;
}
