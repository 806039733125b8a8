// what: eight invocations add to, and take the maximum of, halves that share words
// target: vulkan1.2
// storage 0:0 hex 00003c00 c0001234
// expect 0:0 hex 44004500 47001234
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { float16_t sums[3]; float16_t highest; };
shared float16_t local_sum;
void main() {
  uint i = gl_LocalInvocationIndex;
  if (i == 0) local_sum = 0.0hf;
  barrier();
  atomicAdd(sums[0], 0.5hf);
  atomicAdd(local_sum, 0.25hf);
  atomicMax(highest, float16_t(i));
  barrier();
  atomicAdd(sums[1 + i / 8], local_sum * 0.25hf);
}
