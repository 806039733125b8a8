// what: A workgroup past the limits scans 768 values with barriers in loops and calls, and invocations leave early at the end.
// options: --target compat
// refused-as-spirv: needs a maxComputeInvocationsPerWorkgroup of 768
// dispatch: 2 1 1
// uniform 0:1 u32 768 0 0 0
// storage 0:0 u32 0*5
// expect 0:0 u32 589056 150994688 1024 1536 6144
#version 450
layout(local_size_x = 256, local_size_y = 3) in;
layout(binding = 0) buffer Out { uint last, total, stayed, found, waits; };
layout(binding = 1) uniform In { uint count; };
shared uint cells[768];
uint barriers = 0;

uint exchange(inout uint value, uint distance) {
  uint i = gl_LocalInvocationIndex;
  cells[i] = value;
  barrier();
  if (distance == 0) return 0;
  uint other = i >= distance ? cells[i - distance] : 0;
  barrier();
  value += other;
  for (uint tries = 0; tries < 3; ++tries) {
    if (tries == i % 3) return tries + 1 - i % 3;
  }
  return 9;
}

void note() { ++barriers; }

void main() {
  uint i = gl_GlobalInvocationID.x % 256 + 256 * gl_LocalInvocationID.y;
  uint sum = i;
  uint rounds = 0;
  for (uint distance = 1;; distance *= 2) {
    if (distance >= count) break;
    rounds += exchange(sum, distance);
    if (distance > 8) continue;
    note();
  }
  atomicAdd(total, sum);
  atomicAdd(waits, barriers);
  if (rounds == 10) atomicAdd(found, 1);
  if (count > 1) {
    barrier();
    if (i % 3 == 1) return;
  }
  atomicAdd(stayed, 1);
  if (i == 767) atomicAdd(last, sum);
}
