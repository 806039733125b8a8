#version 450
#extension GL_GOOGLE_include_directive : require
#include "curve.glsl"
layout(binding = 0) uniform sampler2D albedo;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  float level = curve(uv.x);
  for (int i = 0; i < 3; i++)
    level += sin(level);
  if (level > 1.5) {
    color = level * texture(albedo, uv);
  } else if (isnan(level)) {
    color = vec4(inverse(mat2(uv, uv.yx))[0], 0, 1);
  } else {
    color = vec4(floor(level) *
                 exp2(uv.y));
  }
  color = sqrt(color);
}
