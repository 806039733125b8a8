// what: two addresses arrive in push constants; one is read and one written
// target: vulkan1.2
// dispatch: 1 1 1
// uniform 0:999 addr 16 48 f32 2.5
// storage 0:998 u32 0*4 f32 1 2 3 4 5 6 7 8 0*8
// expect 0:998 f32 0 0 0 0 1 2 3 4 5 6 7 8 20 17.5 15 12.5 10 7.5 5 2.5
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 8) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float v[]; };
layout(push_constant) uniform Push { Floats from; Floats to; float scale; };
void main() { to.v[gl_LocalInvocationIndex] = from.v[7 - gl_LocalInvocationIndex] * scale; }
