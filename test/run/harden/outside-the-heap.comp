// what: loads, stores and atomics far outside the heap, and through null minus one, reach no other buffer
// target: vulkan1.2
// storage 0:0 hex 40 0 7ffffff0 0 fffffffc ffffffff 10000 5
// storage 0:1 u32 7*16
// storage 0:998 u32 0*4
// expect 0:0 hex 40 0 7ffffff0 0 fffffffc ffffffff 10000 5
// expect 0:1 u32 0 7*15
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(binding = 0) buffer Root { Words strays[4]; };
layout(binding = 1) buffer Other { uint leaks; uint marks[]; };
void main() {
  uint seen = 0;
  for (int i = 0; i < 4; i++) {
    for (int word = 0; word < 256; word++) {
      seen += uint(strays[i].at[word] == marks[0]);
      strays[i].at[word] = 256;
      atomicAdd(strays[i].at[word], 256);
    }
  }
  leaks = seen;
}
