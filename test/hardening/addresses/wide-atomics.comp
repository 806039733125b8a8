// what: a 64-bit atomic goes through an address
// target: vulkan1.2
// storage 0:0 addr 16
// storage 0:998 u32 0*4 hex fffffffe 1
// expect 0:998 u32 0*4 2 2
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 4) in;
layout(buffer_reference, buffer_reference_align = 8) buffer Counter { uint64_t count; };
layout(binding = 0) buffer Root { Counter counter; };

void main() { atomicAdd(counter.count, 1ul); }
