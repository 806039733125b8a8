#version 450
layout(binding = 0) uniform texture2D flat_color;
layout(binding = 0) uniform texture3D deep_color;
layout(binding = 1) uniform texture2D depth;
layout(binding = 2) uniform sampler linear;
layout(binding = 3) uniform samplerShadow shadow;
layout(binding = 4) buffer Result { uint result; };

// Each term is 1 for textures of zeros.
void main() {
  result = uint(textureLod(sampler2D(flat_color, linear), vec2(0.5), 0.0).a +
                textureLod(sampler3D(deep_color, linear), vec3(0.5), 0.0).a +
                (1.0 - textureLod(sampler2D(depth, linear), vec2(0.5), 0.0).r) +
                textureLod(sampler2DShadow(depth, shadow), vec3(0.5), 0.0));
}
