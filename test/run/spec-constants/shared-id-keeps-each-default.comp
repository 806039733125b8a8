// what: Constants that share an id and are not specialized each keep their own default.
// storage 0:0 u32 9 9
// expect 0:0 u32 1 32

#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint kWidth = 32;
layout(binding = 0) buffer Data { uint v[]; };

void main() {
  v[0] = gl_WorkGroupSize.x;
  v[1] = kWidth;
}
