// what: 64-bit minima and maxima, as a visibility buffer takes them, which either word may decide
// options: --target core --target-features atomic-vec2u-min-max
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
layout(local_size_x = 8) in;
struct Range { uint64_t least; uint count; };
layout(binding = 0) readonly buffer In { uvec2 given[16]; };
layout(binding = 1) buffer Out { Range ranges[4]; uint64_t most[]; };
void main() {
  uint id = gl_GlobalInvocationID.x;
  uint64_t value = pack64(uvec2(given[id].x * 0x9e3779b9u, (given[id].y & 1) << 31));
  atomicMax(most[id % 3], value);
  atomicMin(ranges[id & 3].least, uint64_t(given[id].x));
  atomicMin(most[3 + id % 2], value >> 31);
  atomicAdd(ranges[id & 3].count, 1u);
}
