// what: a compared texture is also sampled, fetched and gathered, with a level, a bias and gradients
#version 450
layout(binding = 0) uniform texture2D depth;
layout(binding = 1) uniform samplerShadow comparing;
layout(binding = 2) uniform sampler nearest;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
#define RAW sampler2D(depth, nearest)
void main() {
  pixel.x = texture(sampler2DShadow(depth, comparing), at.xyz) + 2.0 * texture(RAW, at.xy).x;
  pixel.y = textureLod(RAW, at.xy, 0.8).x + 2.0 * texelFetch(RAW, ivec2(1, 0), 1).x;
  pixel.z = textureGrad(RAW, at.xy, vec2(2.0 / float(textureSize(RAW, 0).x), 0.0), vec2(0.0)).x;
  pixel.w = dot(textureGather(RAW, at.xy), vec4(1.0, 2.0, 3.0, 5.0)) + texture(RAW, at.xy, 15.0).x;
}
