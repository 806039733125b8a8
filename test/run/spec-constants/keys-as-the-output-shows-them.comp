// what: A constant is given under the name that it has in the WGSL, where its own is reserved or missing.
// options: --overrides target_=5,spec2=3
// storage 0:0 u32 9 9
// expect 0:0 u32 5 3

#version 450
layout(local_size_x_id = 2) in;
layout(constant_id = 1) const uint target = 1;
layout(binding = 0) buffer Data { uint v[]; };

void main() {
  if (gl_LocalInvocationIndex != 0) return;
  v[0] = target;
  v[1] = gl_WorkGroupSize.x;
}
