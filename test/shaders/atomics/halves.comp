// what: atomics on neighbouring halves, in a buffer and in workgroup memory
// twin: halves-in-turn.comp
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_atomic_float2 : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { float16_t given[8]; float16_t least[3]; float16_t most[3]; float16_t swapped[8]; float16_t sums[2]; };
shared float16_t counts[2];
void main() {
  uint id = gl_LocalInvocationIndex;
  if (id < 2) counts[id] = 0.5hf;
  barrier();
  atomicMin(least[id % 3], given[id]);
  atomicMax(most[id % 3], given[id]);
  given[id] = atomicExchange(swapped[id], float16_t(id));
  atomicAdd(counts[id & 1], float16_t(id));
  barrier();
  if (id < 2) atomicAdd(sums[id], counts[1 - id]);
}
