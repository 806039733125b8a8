#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node {
  Node next;
  uint value;
};
layout(push_constant) uniform List { Node first; };
layout(binding = 0) buffer Result { uint sum; };

void main() {
  for (Node node = first; uvec2(node) != uvec2(0); node = node.next) sum += node.value;
}
