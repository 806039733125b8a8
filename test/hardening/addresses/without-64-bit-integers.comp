// what: a shader that has no 64-bit integers steps back from an address, and reaches coherent memory and bytes
// target: vulkan1.2
// storage 0:0 addr 32 i32 -1
// storage 0:998 u32 0*4 1 2 3 4 hex 44332211 0 0 0
// expect 0:998 u32 0*4 1 2 3 4 hex 44072211 4 0 0
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_8bit_storage : require
layout(buffer_reference, buffer_reference_align = 4) coherent buffer Words { uint words[]; };
layout(buffer_reference, buffer_reference_align = 1) buffer Bytes { uint8_t bytes[]; };
layout(binding = 0) buffer Root { Words start; int back; };

void main() {
  start.words[1] = start.words[back];
  Bytes(start).bytes[1 - back] = uint8_t(7);
}
