// what: An override that would be a bad divisor, shift count or index in guarded code does not stop the pipeline.
// storage 0:0 i32 0 9
// storage 0:1 i32 77*5
// expect 0:1 i32 9 9 9 9 -2147483648

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };
layout(constant_id = 0) const int divisor = 0;
layout(constant_id = 1) const int count = 40;
layout(constant_id = 2) const float huge = 1e30;
layout(constant_id = 3) const int most = 2147483647;

void main() {
  int x = src[1];
  int few[2] = int[](x, x);
  for (int i = 0; i < 4; i++) dst[i] = x;
  if (src[0] != 0) {
    dst[0] = x / divisor + (ivec2(x) % divisor).y;
    dst[1] = x << count;
    dst[2] = few[count] + bitfieldExtract(x, count, 2);
    dst[3] = int(huge * huge) + clamp(x, count, divisor);
  }
  dst[4] = most + 1;
}
