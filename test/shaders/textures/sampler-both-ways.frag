// what: one sampler variable samples and compares, so it has a twin
#version 450
layout(binding = 0) uniform texture2D colour;
layout(binding = 1) uniform texture2D depth;
layout(binding = 2) uniform sampler both;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() { pixel = texture(sampler2D(colour, both), at.xy) + texture(sampler2DShadow(depth, both), at.xyz); }
