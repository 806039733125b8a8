// The cluster is larger than the subgroup, so no driver needs to have clusters to run the output.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint values[4]; uint results[4][2]; };

void main() {
  uint lane = gl_SubgroupInvocationID;
  uint own = values[lane];
  results[lane] = uint[](subgroupInclusiveMin(own), subgroupClusteredAdd(own, 128));
}
