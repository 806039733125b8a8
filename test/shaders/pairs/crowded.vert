// More varyings than WebGPU has locations, of every kind. They must be packed.
// targets: core compat
#version 450
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 data;
layout(location = 0) out float scalars[9];
layout(location = 9) out vec3 triples[5];
layout(location = 14) flat out int whole;
layout(location = 15) flat out uvec2 pair;
layout(location = 16) out float level;
layout(location = 17) out vec2 screen[2];
layout(location = 19, component = 0) out vec2 low;
layout(location = 19, component = 3) out float high;

void main() {
  gl_Position = position;
  for (int i = 0; i < 9; ++i) scalars[i] = data[i % 4] + float(i);
  for (int i = 0; i < 5; ++i) triples[i] = data.zyx * float(i + 1);
  whole = -7 - gl_InstanceIndex;
  pair = uvec2(3, 0xfffffff0u + gl_InstanceIndex);
  level = 0.25 + float(gl_InstanceIndex);
  screen[0] = data.xy;
  screen[1] = data.wz;
  low = position.xy;
  high = position.z;
}
