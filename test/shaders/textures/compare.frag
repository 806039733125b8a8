// what: depth comparison in every dimension, at level 0 and with gradients of zero
#version 450
layout(binding = 0) uniform sampler2DShadow plane;
layout(binding = 1) uniform sampler2DArrayShadow planes;
layout(binding = 2) uniform samplerCubeShadow cube;
layout(binding = 3) uniform samplerCubeArrayShadow cubes;
layout(binding = 4) uniform sampler1DShadow line;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
float lit(sampler2DShadow map, vec3 p) { return textureLodOffset(map, p, 0.0, ivec2(1, -1)); }
void main() {
  pixel.x = texture(plane, at.xyz) + 2.0 * lit(plane, at.yxz);
  pixel.y = texture(planes, vec4(at.xy, 1.0, at.z)) + 2.0 * textureGrad(planes, at, vec2(0.0), vec2(0.0));
  pixel.z = texture(cube, vec4(at.xyz - 0.4, at.w)) + 2.0 * texture(cubes, vec4(at.xyz - 0.4, 1.0), at.w);
  pixel.w = texture(line, at.xyz);
}
