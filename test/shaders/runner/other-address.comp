// what: the translation stores another address in the heap.
// verdict: differs
// options: --overrides 0=1
// target: vulkan1.2
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(constant_id = 0) const int side = 0;
layout(buffer_reference) buffer Leaf { uint value; };
layout(buffer_reference) buffer Fork { Leaf leaves[2]; Leaf taken; };
layout(push_constant) uniform Root { Fork fork; };
void main() { fork.taken = fork.leaves[side]; }
