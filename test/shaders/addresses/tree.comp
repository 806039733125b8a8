// what: a tree is walked with a stack of addresses, and its children change places
// target: vulkan1.2
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node children[2]; float weight; uint visits; };
layout(binding = 0) buffer Root { Node root; Node last; float sum; uint count; };
struct Visit { Node node; uint depth; };
shared Node heaviest;
bool isNull(Node node) { return uvec2(node) == uvec2(0); }
void mirror(inout Node left, inout Node right) { Node kept = left; left = right; right = kept; }
void main() {
  Visit stack[8];
  int top = 0;
  stack[top++] = Visit(root, 1);
  heaviest = root;
  while (top > 0) {
    Visit visit = stack[--top];
    Node node = visit.node;
    sum += node.weight * visit.depth;
    node.visits += count++;
    if (node.weight > heaviest.weight) heaviest = node;
    mirror(node.children[0], node.children[1]);
    for (int i = 0; i < 2; i++) {
      if (!isNull(node.children[i])) stack[top++] = Visit(node.children[i], visit.depth + 1);
    }
  }
  last = heaviest;
}
