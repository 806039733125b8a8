// what: atomics and plain stores go through addresses that are kept as pairs of words
// target: vulkan1.2
// dispatch: 1 1 1
// uniform 0:999 addr 16
// storage 0:998 u32 0*4 5 0 0*8
// expect 0:998 u32 0 0 0 0 33 21 100 101 102 103 104 105 106 107
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 8) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Counters { uint total; uint highest; uint marks[]; };
layout(push_constant) uniform Push { uvec2 address; };
void main() {
  Counters counters = Counters(address);
  atomicAdd(counters.total, gl_LocalInvocationIndex);
  atomicMax(counters.highest, gl_LocalInvocationIndex * 3);
  counters.marks[gl_LocalInvocationIndex] = gl_LocalInvocationIndex + 100;
}
