// what: a list of three nodes is walked, and ends in null
// target: vulkan1.2
// dispatch: 1 1 1
// storage 0:0 addr 48 u32 0 0
// storage 0:998 u32 0*4 addr 32 u32 20 0 0 0 300 0 addr 16 u32 1 0
// expect 0:0 u32 _ _ 321 1
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 16) buffer Node { Node next; uint value; };
layout(binding = 0) buffer Root { Node head; uint sum; uint ended; };
void main() {
  Node node = head;
  for (int i = 0; i < 3; i++) {
    sum += node.value;
    node = node.next;
  }
  ended = uint(uint64_t(node) == 0);
}
