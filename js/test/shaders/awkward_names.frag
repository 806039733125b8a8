#version 450
layout(constant_id = 0) const float gain = 1.0;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Target { vec4 value; } target;
layout(location = 0) out vec4 color;

void main() { color = texture(albedo, vec2(0.5)) * target.value * gain; }
