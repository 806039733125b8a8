// what: the twin of quads.comp, which reads its neighbours' inputs
#version 450
layout(local_size_x = 4, local_size_y = 4, local_size_z = 2) in;
layout(binding = 0) buffer Data { vec4 given[32]; vec4 results[]; };
void main() {
  uint id = gl_LocalInvocationIndex;
  uvec3 quad = gl_LocalInvocationID / uvec3(2, 2, 1);
  vec4 dx = given[id | 1] - given[id & ~1], dy = given[id | 4] - given[id & ~4];
  results[2 * id] = vec4(abs(dx.xy) + abs(dy.xy), dx.z, dy.z);
  vec2 sum = vec2(0);
  for (uint i = 0; i < quad.x + quad.y + quad.z; i++) sum += vec2(dx[i], dy[i]);
  results[2 * id + 1] = vec4(sum, given[quad.x].xy);
}
