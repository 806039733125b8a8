// what: Loops that may never end get a counter, and still make all their turns, through continue and nesting too.
// storage 0:0 u32 27 0 0
// expect 0:0 u32 27 111 41

#version 450
layout(set = 0, binding = 0) buffer Data { uint start; uint steps; uint odd; };

void main() {
  uint n = start;
  while (n != 1) {
    ++steps;
    if (n % 2 == 0) {
      n /= 2;
      continue;
    }
    uint next = 1;
    do next += 3; while (next != 3 * n + 1);
    n = next;
    ++odd;
  }
}
