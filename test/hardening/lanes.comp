// Names lanes past the subgroup. Each result is 1 where it has the defined value.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) buffer Data { uint far; uint results[4][8]; };

void main() {
  uint lane = gl_SubgroupInvocationID;
  uint own = 10 + lane;
  results[lane][0] = uint(subgroupShuffle(own, far + 2) == 12);
  results[lane][1] = uint(subgroupShuffleXor(own, far + 1) == 10 + (lane ^ 1));
  results[lane][2] = uint(subgroupShuffleUp(own, far) == own);
  results[lane][3] = uint(subgroupShuffleDown(own, far) == own);
  results[lane][4] = uint(subgroupBroadcast(own, 127) == 10);
  results[lane][5] = uint(subgroupQuadBroadcast(own, 6) == 12);
  // Only the first four lanes are active, so only in a subgroup of four is the lane at the other end.
  uint up = subgroupShuffleUp(own, 1);
  uint down = subgroupShuffleDown(own, far + 1);
  results[lane][6] = uint(up == 10 + (lane + 3) % 4 || (lane == 0 && gl_SubgroupSize > 4));
  results[lane][7] = uint(down == 10 + (lane + 1) % 4 || (lane == 3 && gl_SubgroupSize > 4));
}
