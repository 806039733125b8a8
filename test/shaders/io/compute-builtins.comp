// what: every built-in of a compute shader, in three dimensions.
#version 450
layout(local_size_x = 4, local_size_y = 3, local_size_z = 2) in;
struct Ids { uvec4 local, global, group, groups; };
layout(binding = 0) writeonly buffer Out { Ids ids[]; };
void main() {
  uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  ids[group * 24u + gl_LocalInvocationIndex] =
      Ids(uvec4(gl_LocalInvocationID, gl_LocalInvocationIndex), uvec4(gl_GlobalInvocationID, gl_WorkGroupSize.y),
          uvec4(gl_WorkGroupID, 1), uvec4(gl_NumWorkGroups, gl_WorkGroupSize.z));
}
