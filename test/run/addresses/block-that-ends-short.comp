// what: blocks whose address or double is followed by one word bind buffers of exactly 12 bytes
// target: vulkan1.2
// storage 0:0 addr 16 u32 5
// storage 0:1 hex 0 40080000 u32 0
// storage 0:998 u32 0*4 37
// expect 0:0 u32 _ _ 42
// expect 0:1 hex 0 40220000 u32 3
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Word { uint value; };
layout(binding = 0) buffer Root { Word word; uint sum; };
layout(binding = 1) buffer Number { double real; int whole; };
void main() {
  atomicAdd(sum, word.value);
  whole = int(real);
  real *= real;
}
