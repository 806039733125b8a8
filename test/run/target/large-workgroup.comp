// what: A workgroup past the limits gives each of its 20 by 30 by 2 invocations its ids and fresh variables.
// options: --target compat
// dispatch: 2 1 1
// storage 0:0 u32 0*7
// expect 0:0 u32 2400 46800 34800 1200 1438800 19200 22800
#version 450
layout(local_size_x = 20, local_size_y = 30, local_size_z = 2) in;
layout(binding = 0) buffer Sums { uint sums[7]; };
uint turns = 7;

void main() {
  atomicAdd(sums[0], 1);
  atomicAdd(sums[1], gl_GlobalInvocationID.x);
  atomicAdd(sums[2], gl_GlobalInvocationID.y);
  atomicAdd(sums[3], gl_LocalInvocationID.z);
  atomicAdd(sums[4], gl_LocalInvocationIndex);
  for (uint i = 0; i < gl_NumWorkGroups.y; ++i) ++turns;
  atomicAdd(sums[5], turns);
  if (gl_WorkGroupSize.y != 30) return;
  atomicAdd(sums[6], gl_LocalInvocationID.x);
}
