// what: An integer clamp whose low bound is above its high bound gives the high one.
// storage 0:0 i32 0 9 3 77 77
// expect 0:0 i32 _ _ _ 3 3

#version 450
layout(set = 0, binding = 0) buffer Data { int x; int low; int high; int below; uint above; };

void main() {
  below = clamp(x, low, high);
  above = clamp(uint(x) + 20, uint(low), uint(high));
}
