#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; uint value; };
layout(push_constant) uniform List { Node head; };

// Replaces each value of a linked list by the sum of the values up to it.
void main() {
  uint sum = 0;
  for (Node node = head; uvec2(node) != uvec2(0); node = node.next) {
    sum += node.value;
    node.value = sum;
  }
}
