// what: lookups at the implicit level in linear groups, with a layer, an offset and a projection
// twin: linear-by-hand.comp
#version 450
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 2, local_size_y = 6) in;
layout(derivative_group_linearNV) in;
layout(binding = 0) uniform sampler2D flat_;
layout(binding = 1) uniform sampler2DArray layers;
layout(binding = 2) buffer Data { vec4 steps[3]; vec4 results[]; };
void main() {
  uint id = gl_LocalInvocationIndex;
  vec4 step = steps[id / 4] / 8;
  vec2 uv = vec2(id & 1, (id >> 1) & 1) * step.xy + step.zw;
  results[3 * id] = texture(flat_, uv);
  results[3 * id + 1] = textureOffset(layers, vec3(uv, id / 4), ivec2(1, -2));
  results[3 * id + 2] = textureProj(flat_, vec3(uv, 2));
}
