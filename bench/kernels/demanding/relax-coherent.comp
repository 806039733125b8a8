// Four sweeps of smoothing within each workgroup's tile of a coherent buffer, whose accesses all become atomics.
// dispatch: 512 1 1
// storage: 0 f32 ?*131072
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) coherent buffer Grid { vec4 cells[]; };

void main() {
  uint own = gl_LocalInvocationID.x, start = gl_WorkGroupID.x * 64;
  for (int sweep = 0; sweep < 4; ++sweep) {
    vec4 mean = (cells[start + ((own + 1) & 63)] + cells[start + ((own - 1) & 63)]) / 2;
    memoryBarrierBuffer();
    barrier();
    cells[start + own] = mean;
    memoryBarrierBuffer();
    barrier();
  }
}
