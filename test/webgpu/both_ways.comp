#version 450
layout(binding = 0) uniform texture2D depth;
layout(binding = 1) uniform texture2D color;
layout(binding = 2) uniform sampler both;
layout(binding = 3) buffer Result { vec2 result; };

void main() {
  result.x = textureLod(sampler2DShadow(depth, both), vec3(0.5), 0.0);
  result.y = textureLod(sampler2D(color, both), vec2(0.5), 0.0).a + 2.0;
}
