// what: the twin of linear.comp, which gives the gradients
#version 450
layout(local_size_x = 2, local_size_y = 6) in;
layout(binding = 0) uniform sampler2D flat_;
layout(binding = 1) uniform sampler2DArray layers;
layout(binding = 2) buffer Data { vec4 steps[3]; vec4 results[]; };
void main() {
  uint id = gl_LocalInvocationIndex;
  vec4 step = steps[id / 4] / 8;
  vec2 uv = vec2(id & 1, (id >> 1) & 1) * step.xy + step.zw, dx = vec2(step.x, 0), dy = vec2(0, step.y);
  results[3 * id] = textureGrad(flat_, uv, dx, dy);
  results[3 * id + 1] = textureGradOffset(layers, vec3(uv, id / 4), dx, dy, ivec2(1, -2));
  results[3 * id + 2] = textureGrad(flat_, uv / 2, dx / 2, dy / 2);
}
