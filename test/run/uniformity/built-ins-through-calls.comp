// what: Uniform built-ins that callees read, whole, by lane and by dynamic lane, bound a loop of barriers.
// dispatch: 3 1 1
// uniform 0:2 i32 0 0 0 0
// storage 0:1 i32 77*12
// expect 0:1 i32 3 0 1 2 2 3 0 1 1 2 3 0

#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 1) buffer Dst { int dst[]; };
layout(set = 0, binding = 2) uniform U { int axis; };

shared int tile[4];
uint groups_left() {
  uvec3 all_groups = gl_NumWorkGroups;
  return all_groups.x - gl_WorkGroupID[axis];
}
int rotate(int v) {
  uint i = gl_LocalInvocationID.x;
  for (uint k = 0u; k < groups_left(); k++) {
    tile[i] = v;
    barrier();
    v = tile[(i + 1u) & 3u];
    barrier();
  }
  return v;
}
void main() { dst[gl_WorkGroupID.x * 4u + gl_LocalInvocationID.x] = rotate(int(gl_LocalInvocationID.x)); }
