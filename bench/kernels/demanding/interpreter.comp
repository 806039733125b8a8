// Runs a short program for each invocation: a switch whose cases fall through, and returns from within loops.
// dispatch: 64 1 1
// storage: 0 u32 ?*8192
// storage: 1 u32 0*4096
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { uint code[]; };
layout(binding = 1) buffer Output { uint results[]; };

uint run(uint start) {
  uint a = start, b = 1;
  for (uint at = start; at < start + 16; ++at) {
    for (uint word = code[at]; word != 0; word >>= 8) {
      switch (word & 7) {
        case 0: a += b;
        case 1: a ^= a >> 3; break;
        case 2: b = b * 5 + 1;
        case 3: a *= b | 1; continue;
        case 4: if ((word & 255) == 4) return a;
        default: b += a;
      }
      a += word & 255;
    }
  }
  return a ^ b;
}

void main() { results[gl_GlobalInvocationID.x] = run(gl_GlobalInvocationID.x); }
