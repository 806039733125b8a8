// The CRC-32 of each 64 bytes, four bits at a time, from a constant table that a called function indexes.
// dispatch: 64 1 1
// storage: 0 u32 ?*65536
// storage: 1 u32 0*4096
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { uint words[]; };
layout(binding = 1) buffer Output { uint sums[]; };
const uint table[16] = uint[](
    0x00000000u, 0x1db71064u, 0x3b6e20c8u, 0x26d930acu, 0x76dc4190u, 0x6b6b51f4u, 0x4db26158u, 0x5005713cu,
    0xedb88320u, 0xf00f9344u, 0xd6d6a3e8u, 0xcb61b38cu, 0x9b64c2b0u, 0x86d3d2d4u, 0xa00ae278u, 0xbdbdf21cu);

uint advance(uint sum) { return table[sum & 15] ^ (sum >> 4); }

void main() {
  uint sum = ~0u;
  for (uint i = 0; i < 16; ++i) {
    sum ^= words[gl_GlobalInvocationID.x * 16 + i];
    for (uint digit = 0; digit < 8; ++digit) sum = advance(sum);
  }
  sums[gl_GlobalInvocationID.x] = ~sum;
}
