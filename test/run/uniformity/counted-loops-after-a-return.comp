// what: Loops with barriers follow a divergent return. Those that all can count, and those that only look so, run their turns.
// dispatch: 2 1 1
// uniform 0:2 u32 3 4 0 0
// storage 0:1 u32 77*40
// expect 0:1 u32 6 4 4 2 4 2 4 5 4 4 6 3 5 3 4 2 3 5 4 5 6 2 6 4 4 2 2 5 4 6 77*10

#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 1) buffer Dst { uint dst[]; };
layout(set = 0, binding = 2) uniform U { uint count; uint rounds; };

uint turns;

void turn() {
  turns += 1;
  barrier();
}

uint taken() {
  uint result = turns;
  turns = 0;
  return result;
}

void skip(inout uint counter) { counter += 1; }

void main() {
  uint own = gl_LocalInvocationID.x, at = 10 * own;
  turns = 0;
  if (gl_GlobalInvocationID.x >= count) return;
  // The second workgroup has left, and would count to 2^32 - 1.
  for (uint run = 1; run < rounds + 1 - 6 * gl_WorkGroupID.x; run += 1) {
    for (uint reach = run; reach > 1; reach -= 1) turn();
  }
  dst[at] = taken();
  for (uint i = own; i < rounds; ++i) turn();
  dst[at + 1] = taken();
  for (uint i = 0; i < rounds + own; ++i) turn();
  dst[at + 2] = taken();
  for (uint i = 0; i < 8; ++i) {
    turn();
    if (i > own) break;
  }
  dst[at + 3] = taken();
  for (uint i = 0; i < 8; ++i) {
    turn();
    i += 1;
  }
  dst[at + 4] = taken();
  for (uint i = 0; i < rounds; ++i) {
    turn();
    skip(i);
  }
  dst[at + 5] = taken();
  for (uint i = 0; i < rounds; ++i) {
    if (i < own) continue;
    turn();
  }
  dst[at + 6] = taken();
  uint last;
  for (last = 1; last <= rounds; ++last) turn();
  dst[at + 7] = last == taken() + 1 ? last : 0;
  for (uint i = 0; i < rounds;) {
    i += 1;
    turn();
  }
  dst[at + 8] = taken();
  for (uint i = 0; i < rounds;) {
    turn();
    if (turns <= own) continue;
    i += 1;
  }
  dst[at + 9] = taken();
}
