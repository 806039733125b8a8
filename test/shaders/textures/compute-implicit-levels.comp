// what: a compute shader with quads samples at implicit levels, with a bias and with a projection
#version 460
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 4, local_size_y = 4) in;
layout(derivative_group_quadsNV) in;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer Out { vec4 texels[]; };
void main() {
  vec2 at = vec2(gl_LocalInvocationID.xy) * 0.25 + 0.03;
  uint first = 3u * gl_LocalInvocationIndex;
  texels[first] = texture(picture, at);
  texels[first + 1u] = texture(picture, at * 0.5, 1.0);
  texels[first + 2u] = textureProj(picture, vec3(at, 2.0));
}
