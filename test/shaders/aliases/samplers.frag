// what: plain and comparing samplers share a binding
#version 450
layout(binding = 0) uniform texture2D colours;
layout(binding = 1) uniform texture2D shadow;
layout(binding = 2) uniform sampler plain[2];
layout(binding = 2) uniform samplerShadow comparing[2];
layout(location = 0) in vec3 at;
layout(location = 0) out vec4 pixel;
void main() { pixel = texture(sampler2D(colours, plain[0]), at.xy) + texture(sampler2DShadow(shadow, comparing[1]), at); }
