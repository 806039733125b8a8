// what: addresses are computed as integers, and point at packed vertices with 16-bit members
// target: vulkan1.2
// dispatch: 1 1 1
// uniform 0:1 addr 16
// storage 0:0 f32 0*9
// storage 0:998 u32 0*4 f32 1 2 3 hex 00020001 f32 4 5 6 hex 00040003 f32 7 8 9 hex 00060005
// expect 0:0 f32 3 4 5 16 19 22 41 46 51
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 3) in;
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Vertex { vec3 position; u16vec2 joints; };
layout(binding = 1) uniform Mesh { uint64_t vertices; };
layout(binding = 0, scalar) buffer Out { vec3 moved[]; };
void main() {
  Vertex vertex = Vertex(vertices + 16ul * gl_LocalInvocationIndex);
  moved[gl_LocalInvocationIndex] = vertex.position * float(vertex.joints.x) + float(vertex.joints.y);
}
