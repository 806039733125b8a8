// what: Values given at translation reach derived constants, the lengths of arrays and private initializers.
// options: --overrides count=-7,4=2.5
// storage 0:0 i32 0 0 0 0
// expect 0:0 i32 5 -2 f32 2.5 i32 11

#version 450
layout(local_size_x = 1) in;
layout(constant_id = 1) const int count = 1;
layout(constant_id = 4) const float scale = 1.0;
layout(constant_id = 5) const int live = 4;
const int size = (count < 0 ? -count : count) / 2 + 2;
layout(binding = 0) buffer Dst { int length_seen; int shifted; float scaled; int sum; };
int start = live - count;
void main() {
  int list[size];
  length_seen = list.length();
  shifted = count >> 2;
  scaled = scale;
  sum = start;
}
