// what: the last workgroup to finish adds what the others left, which WGSL cannot promise and SPIR-V can
// options: --allow=memory-order
// dispatch: 4 1 1
// storage 0:0 u32 0 0 0*4
// expect 0:0 u32 4 10 1 2 3 4
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) coherent buffer Data { uint done; uint total; uint parts[4]; };
void main() {
  parts[gl_WorkGroupID.x] = gl_WorkGroupID.x + 1;
  memoryBarrierBuffer();
  if (atomicAdd(done, 1) == 3) {
    memoryBarrierBuffer();
    total = parts[0] + parts[1] + parts[2] + parts[3];
  }
}
