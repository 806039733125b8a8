// what: 1D textures with layers, levels, gradients and offsets become 2D
#version 450
layout(binding = 0) uniform sampler1DArray ramps;
layout(binding = 1) uniform sampler1D curve;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() {
  pixel = texture(ramps, vec2(at.x, 1.0)) + 2.0 * textureLod(curve, at.y, 1.0) + 3.0 * textureOffset(curve, at.z, -2) +
          5.0 * textureGrad(curve, at.w, 0.25, 0.0) + 7.0 * texelFetchOffset(ramps, ivec2(0, 1), 1, 1);
  pixel.xyz += vec3(textureSize(ramps, 1), textureSize(curve, 0));
}
