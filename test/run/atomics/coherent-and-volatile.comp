// what: coherent and volatile memory of every kind keeps its layout and values when it becomes atomics
// storage 0:0 f32 1 2 3 u32 99 f32 1 0 0 1 i32 -5 0 f32 0*2
// storage 0:1 u32 0
// expect 0:0 f32 2 4 6 u32 99 f32 3 0 0 3 i32 -4 0 f32 0.5 1.5
// expect 0:1 u32 1
#version 450
layout(local_size_x = 2) in;
layout(binding = 0) coherent buffer Data { vec3 v; uint kept; mat2 m; int n; int unused; float each[]; };
layout(binding = 1) volatile buffer Flag { uint seen; };
shared bool ready;
void main() {
  uint i = gl_LocalInvocationIndex;
  each[i] = float(i) + 0.5;
  if (i == 0) { v *= 2.0; m *= 3.0; ++n; ready = true; }
  memoryBarrierBuffer();
  barrier();
  if (i == 1 && ready && v.z == 6.0) seen += 1;
}
