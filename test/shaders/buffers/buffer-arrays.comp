// what: arrays of uniform and storage buffers under constant and dynamic indices.
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) uniform Scale { float factor; uint pick; } scales[2];
layout(binding = 1) buffer Data { float values[]; } data[3];
void main() {
  uint i = gl_GlobalInvocationID.x;
  uint pick = scales[0].pick;
  data[pick % 3u].values[i] = data[(pick + 1u) % 3u].values[i] * scales[pick % 2u].factor + data[2].values[i + 64u];
}
