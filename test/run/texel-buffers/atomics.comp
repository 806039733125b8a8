// what: atomics work on a texel buffer, beside plain reads and writes, and neighbours in one word do not race
// storage 0:0 u32 1 7 0
// storage 0:1 i32 0
// storage 0:2 hex ffffffff ffffffff
// expect 0:0 u32 17 7 8
// expect 0:1 i32 -7
// expect 0:2 hex 03020100 07060504
#version 450
layout(local_size_x = 8) in;
layout(binding = 0, r32ui) uniform uimageBuffer counters;
layout(binding = 1, r32i) uniform iimageBuffer least;
layout(binding = 2, r8ui) uniform writeonly uimageBuffer bytes;
void main() {
  int i = int(gl_LocalInvocationIndex);
  imageAtomicAdd(counters, 0, 2u);
  imageAtomicMin(least, 0, -i);
  imageStore(bytes, i, uvec4(i));
  if (i == 0) imageStore(counters, 2, imageLoad(counters, 1) + 1u);
}
