#version 450
layout(push_constant) uniform Item {
  uint index;
  uint value;
  uint extra;
} item;
layout(set = 2, binding = 5) buffer List { uint list[]; } lists[2];

void main() { lists[1].list[item.index] = item.value + item.extra + lists[0].list[0]; }
