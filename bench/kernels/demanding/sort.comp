// A bitonic sort of each workgroup's 256 keys.
// dispatch: 128 1 1
// storage: 0 u32 ?*32768
// storage: 1 u32 0*32768
#version 450
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Input { uint keys[]; };
layout(binding = 1) buffer Output { uint sorted[]; };
shared uint held[256];

void order(inout uint first, inout uint second, bool ascending) {
  if ((first > second) != ascending) return;
  uint other = first;
  first = second;
  second = other;
}

void main() {
  uint own = gl_LocalInvocationID.x, start = gl_WorkGroupID.x * 256;
  for (uint i = own; i < 256; i += 128) held[i] = keys[start + i];
  for (uint run = 2; run <= 256; run <<= 1) {
    for (uint reach = run >> 1; reach > 0; reach >>= 1) {
      barrier();
      uint low = 2 * own - (own & (reach - 1));
      order(held[low], held[low + reach], (low & run) == 0);
    }
  }
  barrier();
  for (uint i = own; i < 256; i += 128) sorted[start + i] = held[i];
}
