// what: atomics whose results are unused read no flag, so a fence between two rounds of them hands nothing over
// dispatch: 2 1 1
// storage 0:0 u32 2 1 1 8 1 0*59 0 0
// storage 0:1 u32 0*2
// expect 0:0 u32 2 1 1 8 1 _*59 8 12
// expect 0:1 u32 4 4
#version 450
layout(local_size_x = 4) in;
layout(binding = 0, r32ui) uniform uimage2D bins;
layout(binding = 1) buffer Out { uint counts[]; };
void main() {
  imageAtomicAdd(bins, ivec2(0, 0), 1u);
  atomicAdd(counts[gl_WorkGroupID.x], 1u);
  memoryBarrier();
  barrier();
  imageAtomicAdd(bins, ivec2(1, 0), gl_LocalInvocationIndex);
}
