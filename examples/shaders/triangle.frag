#version 450
layout(push_constant) uniform Look {
  vec4 tint;
  vec2 shift;
} look;
layout(set = 1, binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() { color = texture(picture, uv) * look.tint; }
