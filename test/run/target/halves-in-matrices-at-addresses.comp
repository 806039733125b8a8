// what: matrices of halves, alone and in an array, are copied whole through addresses that are aligned for a half
// target: vulkan1.2
// options: --target core
// storage 0:0 addr 18
// storage 0:998 u32 0*4 hex 3c000000 42004000 00004400 0*5
// expect 0:998 u32 0*4 hex 3c000000 42004000 3c004400 42004000 3c004400 42004000 00004400 0
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(buffer_reference, scalar, buffer_reference_align = 2) buffer Poses { f16mat2 rest; f16mat2 frames[2]; };
layout(binding = 0) readonly buffer Root { Poses poses; };
void main() { poses.frames = f16mat2[](poses.rest, poses.rest); }
