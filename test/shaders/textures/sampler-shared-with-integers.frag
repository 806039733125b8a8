// what: one sampler serves a float texture, which it may filter, and an integer one
#version 450
layout(binding = 0) uniform texture2D albedo;
layout(binding = 1) uniform utexture2D ids;
layout(binding = 2) uniform sampler shared_sampler;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
  colour = texture(sampler2D(albedo, shared_sampler), uv) + vec4(textureGather(usampler2D(ids, shared_sampler), uv) & 1u);
}
