// what: bias, level, gradients and offsets, alone and together
#version 450
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) uniform sampler3D volume;
layout(binding = 2) uniform sampler2DArray planes;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() {
  pixel = texture(plane, at.xy, 1.5) + 2.0 * textureLod(plane, at.xy, 1.0) +
          3.0 * textureGrad(plane, at.xy, vec2(0.25, 0.0), vec2(0.0, 0.125)) +
          5.0 * textureOffset(plane, at.xy, ivec2(-8, 7)) + 7.0 * textureOffset(volume, at.xyz, ivec3(1, -2, 3), 1.0) +
          11.0 * textureLodOffset(planes, vec3(at.xy, 1.0), 1.0, ivec2(1, 0)) +
          13.0 * textureGradOffset(planes, at.xyz, vec2(0.25, 0.0), vec2(0.0, 0.25), ivec2(0, -1));
}
