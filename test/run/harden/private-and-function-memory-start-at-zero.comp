// what: Private and function variables with no initializer are zero, on every call.
// storage 0:0 i32 1 77*4
// expect 0:0 i32 _ 0 0 0 0

#version 450
layout(set = 0, binding = 0) buffer Data { int index; int seen[]; };
struct Pair { int a; int b[3]; };
Pair kept;

int Exchange(int value) {
  int slots[4];
  int old = slots[index];
  slots[index] = value + slots[index + 1];
  return old;
}

void main() {
  seen[0] = kept.a;
  seen[1] = kept.b[index];
  kept.b[index + 1] = 5;
  seen[2] = Exchange(8);
  seen[3] = Exchange(9);
}
