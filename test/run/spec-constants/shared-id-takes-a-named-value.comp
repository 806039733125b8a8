// what: A value given by name goes to every constant that shares the id.
// options: --overrides kWidth=4
// storage 0:0 u32 0 9
// expect 0:0 u32 4 4

#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint kWidth = 32;
layout(binding = 0) buffer Data { uint v[]; };

void main() {
  atomicAdd(v[0], 1);
  if (gl_LocalInvocationIndex == 0) v[1] = kWidth;
}
