// what: every derivative, in quads of a workgroup with three axes, in a function and in a loop that only some quads run
// twin: quads-by-hand.comp
#version 450
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 4, local_size_y = 4, local_size_z = 2) in;
layout(derivative_group_quadsNV) in;
layout(binding = 0) buffer Data { vec4 given[32]; vec4 results[]; };
vec2 slopes(float value) { return vec2(dFdxFine(value), dFdyFine(value)); }
void main() {
  uint id = gl_LocalInvocationIndex;
  uvec3 quad = gl_LocalInvocationID / uvec3(2, 2, 1);
  vec4 value = given[id];
  results[2 * id] = vec4(fwidthFine(value.xy), slopes(value.z));
  vec2 sum = vec2(0);
  for (uint i = 0; i < quad.x + quad.y + quad.z; i++) sum += slopes(value[i]);
  // Coarse derivatives may come from either row or column, which here are alike.
  float plane = dot(vec3(gl_LocalInvocationID), given[quad.x].xyz);
  results[2 * id + 1] = vec4(sum, dFdxCoarse(plane), dFdy(plane));
}
