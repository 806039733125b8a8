// what: A counted loop runs in the workgroups where some invocation comes to it, whichever that is, and in no other.
// dispatch: 3 1 1
// uniform 0:2 u32 5 2 0 0
// storage 0:1 u32 0*12
// expect 0:1 u32 20022 20022 20022 22022 20222 200 2200 2200 2200 2200 2200 2200

#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 1) buffer Dst { uint dst[]; };
layout(set = 0, binding = 2) uniform U { uint count; uint rounds; };

#define TURNS(bound, worth) for (uint i = 0; i < bound; ++i) { barrier(); dst[id] += worth; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  if (id < count) TURNS(rounds, 1)
  if (int(count) <= int(id)) {
  } else {
    TURNS(rounds, 10)
  }
  // The first invocation of some workgroup fails each of these, and others pass.
  if (id + 1 >= count) TURNS(rounds, 100)
  if (id > count) TURNS(rounds, 1000)
  if (id == 3) TURNS(rounds, 1000)
  if (id >= count) return;
  // The third workgroup has left, and would count to 2^32 - 1.
  TURNS(rounds - gl_WorkGroupID.x / 2 * 3, 10000)
}
