// what: a 64-bit maximum in one of an array of buffers, picked by a computed index
// options: --target core --target-features atomic-vec2u-min-max
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Depths { uint64_t most[2]; } views[2];
void main() {
  uint id = gl_GlobalInvocationID.x;
  atomicMax(views[gl_WorkGroupID.x & 1].most[id & 1], pack64(uvec2(id, 0xf0000000u + id)));
}
