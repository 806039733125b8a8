// what: float atomics work on the image that a computed index picks
// storage 0:0 u32 1 1 1 4 1 0*59 f32 1
// storage 0:30 u32 1 1 1 4 1 0*59 f32 2
// expect 0:0 _*64 f32 7
// expect 0:30 _*64 f32 10
#version 450
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0, r32f) uniform image2D sums[2];
void main() {
  uint i = gl_LocalInvocationIndex;
  imageAtomicAdd(sums[nonuniformEXT(i & 1u)], ivec2(0), float(i) * 0.5);
}
