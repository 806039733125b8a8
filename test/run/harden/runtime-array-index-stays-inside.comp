// what: A negative index into a runtime-sized array does not reach the members before it.
// storage 0:0 i32 -1 11 22 0 0
// expect 0:0 i32 -1 11 22

#version 450
layout(set = 0, binding = 0) buffer Data { int index; int first; int second; int values[]; };

void main() {
  values[index] = 5;
  values[index - 1] = 6;
}
