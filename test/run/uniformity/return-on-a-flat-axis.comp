// what: a whole row returns before the barrier, in workgroups that are one invocation high
// dispatch: 1 3 1
// storage 0:0 u32 2 0*6
// expect 0:0 u32 2 1 0 11 10 0 0
#version 450
layout(local_size_x = 2) in;
layout(binding = 0) buffer B { uint rows; uint d[]; };
shared uint tile[2];
void main() {
  ivec2 id = ivec2(gl_GlobalInvocationID.xy);
  if (id.y + int(gl_LocalInvocationID.z) >= int(rows)) return;
  tile[id.x] = uint(id.x + 10 * id.y);
  barrier();
  d[2 * id.y + id.x] = tile[1 - id.x];
}
