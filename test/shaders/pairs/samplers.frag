// See samplers.vert.
#version 450
layout(binding = 0) uniform sampler ways[3];
layout(binding = 2) uniform texture2D depths;
layout(location = 0) in float height;
layout(location = 0) out vec2 result;

void main() {
  vec2 place = (floor(gl_FragCoord.xy) + 0.4) / vec2(40.0, 36.0);
  result = vec2(height, textureGather(sampler2D(depths, ways[1]), place).x) + 1.0;
}
