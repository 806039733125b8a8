// what: SPIR-V 1.0 spells a storage buffer as Uniform plus BufferBlock; read-only and write-only ones sit beside a real uniform.
// target: vulkan1.0
// uniform 0:2 i32 5 0 0 0
// storage 1:0 i32 1 2 3
// storage 1:1 i32 0 0
// expect 1:1 i32 8 3

// Built with --target-env vulkan1.0.

#version 450
layout(local_size_x = 1) in;

layout(set = 0, binding = 2) uniform U { int bias; };
layout(set = 1, binding = 0) readonly buffer R { int r[]; };
layout(set = 1, binding = 1) writeonly buffer W { int w[]; };
void main() {
  w[0] = r[2] + bias;
  w[1] = r.length();
}
