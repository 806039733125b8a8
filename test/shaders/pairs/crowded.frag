// See crowded.vert.
#version 450
layout(location = 0) in float scalars[9];
layout(location = 9) in vec3 triples[5];
layout(location = 14) flat in int whole;
layout(location = 15) flat in uvec2 pair;
layout(location = 16) flat in float level;
layout(location = 17) noperspective in vec2 screen[2];
layout(location = 19, component = 0) in vec2 low;
layout(location = 19, component = 3) in float high;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out ivec4 integers;

void main() {
  first = vec4(40.0);
  for (int i = 0; i < 9; ++i) first.w += scalars[i] * float(i + 1) * 0.1;
  for (int i = 0; i < 5; ++i) first.xyz += triples[i] * float(i + 2) * 0.1;
  second = vec4(screen[0] + 3.0 * screen[1], low + vec2(high, level)) + 20.0;
  integers = ivec4(whole, pair, 1);
}
