// what: a texture and a sampler on one binding are a combined image sampler
#version 450
layout(binding = 1) uniform texture2D colour;
layout(binding = 1) uniform sampler smooth_;
layout(binding = 2) uniform Tint { vec4 tint; };
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() { pixel = texture(sampler2D(colour, smooth_), at.xy) * tint; }
