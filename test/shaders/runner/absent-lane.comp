// what: a relative shuffle reads a lane beyond the subgroup.
// verdict: inconclusive
// target: vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 16) in;
layout(binding = 0) buffer Data { uint words[]; };
void main() { words[gl_LocalInvocationIndex] = subgroupShuffleXor(gl_LocalInvocationIndex + 1u, 32u) + 100u; }
