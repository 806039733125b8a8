// what: Every invocation adds to one float in a buffer and to one in workgroup memory.
// storage 0:0 f32 1 0
// expect 0:0 f32 17 496

#version 450
#extension GL_EXT_shader_atomic_float : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float total; float from_shared; };
shared float sum;
void main() {
  if (gl_LocalInvocationIndex == 0u) sum = 0.0;
  barrier();
  atomicAdd(total, 0.5);
  atomicAdd(sum, float(gl_LocalInvocationIndex));
  barrier();
  if (gl_LocalInvocationIndex == 0u) from_shared = sum;
}
