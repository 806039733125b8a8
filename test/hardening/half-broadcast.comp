#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint words[4]; };

void main() {
  uint lane = gl_SubgroupInvocationID;
  words[lane] = uint(subgroupBroadcast(float16_t(words[lane]), 2));
}
