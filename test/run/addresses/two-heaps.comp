// what: the high word of an address picks one of two heaps
// target: vulkan1.2
// options: --heaps 2
// storage 0:0 u32 4 0 8 1
// storage 0:998 u32 0 5 0
// storage 0:997 u32 0 0 7
// expect 0:998 u32 0 6 0
// expect 0:997 u32 0 0 35
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };
layout(binding = 0) readonly buffer Root { Word left; Word right; };
void main() { right.value *= atomicAdd(left.value, 1); }
