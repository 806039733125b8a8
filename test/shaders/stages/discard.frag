// what: a discard in a called function ends a loop that has no other exit, and nothing is stored after it.
#version 450
layout(location = 0) in vec2 value;
layout(location = 0) out vec4 color;
layout(binding = 0) buffer Log { uint steps[]; };
void test(int step) {
  if (step > 3) discard;
}
void main() {
  uint pixel = uint(gl_FragCoord.y) * 64u + uint(gl_FragCoord.x);
  int step = 0;
  while (step != int(pixel % 7u) * 2 - 2) {
    test(step++);
    steps[pixel] = 100 + step;
  }
  color = vec4(value, step, 1.0);
}
