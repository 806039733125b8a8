// what: a sampler filters under one name, though under another it serves a texture that WebGPU may not filter
// options: --unfilterable depths
#version 450
layout(binding = 0) uniform sampler gathering;
layout(binding = 0) uniform sampler filtering;
layout(binding = 1) uniform texture2D albedo;
layout(binding = 2) uniform texture2D depths;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
  vec2 place = (floor(gl_FragCoord.xy) + 0.4) / vec2(40.0, 36.0);
  colour = textureGather(sampler2D(depths, gathering), place) + texture(sampler2D(albedo, filtering), uv);
}
