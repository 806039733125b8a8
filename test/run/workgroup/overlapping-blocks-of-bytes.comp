// what: blocks of workgroup memory of different sizes overlap, with bytes and atomics in them
// target: vulkan1.2
// storage 0:0 u32 0*3
// expect 0:0 hex 04030201 4 40000000
#version 460
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 4) in;
shared Bytes { uint8_t bytes[4]; };
shared Words { uint word; uint count; uint last; };
shared Floats { vec3 floats; };
layout(binding = 0) buffer Out { uint result[3]; };
void main() {
  uint i = gl_LocalInvocationIndex;
  bytes[i] = uint8_t(i + 1);
  if (i == 0) { count = 0; floats.z = 2.0; }
  barrier();
  atomicAdd(count, 1);
  barrier();
  if (i == 0) result = uint[](word, count, last);
}
