// what: A constant that shares its id and default with the workgroup size is the same override.
// storage 0:0 u32 9 9
// expect 0:0 u32 1 6

#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint kWidth = 1;
layout(binding = 0) buffer Data { uint v[]; };
shared uint row[kWidth];

void main() {
  row[gl_LocalInvocationIndex] = 5;
  barrier();
  v[0] = gl_WorkGroupSize.x;
  v[1] = row[kWidth - 1] + kWidth;
}
