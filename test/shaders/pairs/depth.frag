// See depth.vert.
#version 450
layout(binding = 0) uniform texture2D shadow;
layout(binding = 1) uniform sampler nearest;
layout(binding = 2) uniform samplerShadow comparing;
layout(location = 0) in float stored;
layout(location = 0) out vec4 result;

vec2 both(texture2D map, vec2 place) {
  return vec2(texture(sampler2DShadow(map, comparing), vec3(place, 0.5)), textureLod(sampler2D(map, nearest), place, 1.0).r);
}

void main() {
  vec2 place = (floor(gl_FragCoord.xy) + 0.4) / vec2(40.0, 36.0);
  result = vec4(stored, both(shadow, place), textureGather(sampler2D(shadow, nearest), place).y) + 1.0;
  gl_FragDepth = 0.25;
}
