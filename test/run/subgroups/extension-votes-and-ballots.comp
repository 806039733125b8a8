// what: The votes, ballots and reads of SPV_KHR_subgroup_vote and SPV_KHR_shader_ballot, which name no scope.
// storage 0:0 u32 0*6
// expect 0:0 u32 64*6

#version 450
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 64) in;
layout(set = 0, binding = 0) buffer Dst { uint passed[]; };

void check(int index, bool is_right) { atomicAdd(passed[index], uint(is_right)); }

void main() {
  uint id = gl_SubGroupInvocationARB;
  check(0, ballotARB(id == 1 || id == 3) == 10ul);
  check(1, readFirstInvocationARB(id + 7) == 7);
  check(2, readInvocationARB(id * 2, 3) == 6);
  check(3, anyInvocationARB(id == 2));
  check(4, !allInvocationsARB(id == 2));
  check(5, !allInvocationsEqualARB(id == 2));
}
