// what: a depth pass whose only effect is its discard.
#version 450
layout(location = 0) in float alpha;
void main() {
  if (alpha < 0.5) discard;
}
