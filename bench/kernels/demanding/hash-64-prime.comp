// One round of SplitMix64 on each key, and the remainder by a constant prime.
// dispatch: 1024 1 1
// storage: 0 u32 1000003 0 ?*131072
// storage: 1 u32 0*131072
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { uint64_t buckets; uint64_t keys[]; };
layout(binding = 1) buffer Output { uint64_t places[]; };

void main() {
  uint64_t z = keys[gl_GlobalInvocationID.x] + 0x9e3779b97f4a7c15ul;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ul;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebul;
  places[gl_GlobalInvocationID.x] = (z ^ (z >> 31)) % 1000003ul;
}
