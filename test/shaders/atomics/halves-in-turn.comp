// what: the twin of halves.comp, in which one invocation does the work of all
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { float16_t given[8]; float16_t least[3]; float16_t most[3]; float16_t swapped[8]; float16_t sums[2]; };
void main() {
  if (gl_LocalInvocationIndex > 0) return;
  for (uint id = 0; id < 8; id++) {
    least[id % 3] = min(least[id % 3], given[id]);
    most[id % 3] = max(most[id % 3], given[id]);
    given[id] = swapped[id];
    swapped[id] = float16_t(id);
  }
  sums[0] += 16.5hf;
  sums[1] += 12.5hf;
}
