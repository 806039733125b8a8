// what: Ballot queries look at all four words, and only below the subgroup size.
// storage 0:0 u32 0*14
// expect 0:0 u32 64*14

#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 64) in;
layout(set = 0, binding = 0) buffer Dst { uint passed[]; };

// Counts the invocations that got the value worked out without subgroup operations, whatever the subgroup size.
void check(int index, bool is_right) { atomicAdd(passed[index], uint(is_right)); }

void main() {
  uint id = gl_SubgroupInvocationID, size = gl_SubgroupSize;
  uvec4 ballot = subgroupBallot(id % 3 == 1);
  check(0, subgroupBallotBitCount(ballot) == (size + 1) / 3);
  check(1, subgroupBallotInclusiveBitCount(ballot) == (id + 2) / 3);
  check(2, subgroupBallotExclusiveBitCount(ballot) == (id + 1) / 3);
  check(3, subgroupBallotFindLSB(ballot) == 1);
  check(4, subgroupBallotFindMSB(ballot) == (size - 2) / 3 * 3 + 1);
  check(5, subgroupInverseBallot(ballot) == (id % 3 == 1));
  check(6, subgroupBallotBitExtract(ballot, id ^ 1) == ((id ^ 1) % 3 == 1));
  check(7, subgroupBallotBitCount(uvec4(~0u)) == size);
  check(8, subgroupBallotFindMSB(uvec4(~0u)) == size - 1);
  check(9, subgroupElect() == (id == 0));
  check(10, subgroupAll(id < size) && !subgroupAll(id > 0));
  check(11, subgroupAny(id == 3) && !subgroupAny(id == size));
  check(12, subgroupAllEqual(vec2(size, 1)) && !subgroupAllEqual(vec2(size, id)));
  check(13, subgroupAllEqual(id < size) && !subgroupAllEqual(id == 0));
}
