// what: Signed arithmetic wraps, and a comparison that follows sees the wrapped value.
// storage 0:0 i32 2147483647 -2147483648 0*7
// expect 0:0 i32 2147483647 -2147483648 -2147483648 2147483647 -2 -2147483648 -2147483648 -2 0

#version 450
layout(set = 0, binding = 0) buffer Data { int highest; int lowest; int results[7]; };

void main() {
  results = int[](highest + 1, lowest - 1, highest * 2, -lowest, abs(lowest), highest << 1, int(highest + 1 > highest));
}
