// what: gradients on a depth cube are projected onto its face to find the level
#version 450
layout(binding = 0) uniform textureCube depth;
layout(binding = 1) uniform samplerShadow comparing;
layout(binding = 2) uniform sampler nearest;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
#define RAW samplerCube(depth, nearest)
void main() {
  // One texel of level 1, on a face at a distance of 4.
  float step = 16.0 / float(textureSize(RAW, 0).x);
  vec2 near = fract(at.xy) * 0.25;
  pixel.x = textureGrad(RAW, vec3(-4.0, near), vec3(0.0, step, 0.0), vec3(0.0)).x;
  pixel.y = textureGrad(RAW, vec3(near.x, 4.0, near.y), vec3(0.0), vec3(0.0, 0.0, step)).x;
  pixel.z = textureGrad(RAW, vec3(near, 4.0), vec3(step * 0.5, 0.0, 0.0), vec3(0.0)).x;
  pixel.w = texture(samplerCubeShadow(depth, comparing), vec4(near, 1.0, at.z));
}
