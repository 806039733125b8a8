// See shadow.vert.
#version 450
layout(binding = 0) uniform texture2D shadow;
layout(binding = 2) uniform samplerShadow comparing;
layout(location = 0) in float stored;
layout(location = 0) out vec2 result;

void main() {
  vec2 place = (floor(gl_FragCoord.xy) + 0.4) / vec2(40.0, 36.0);
  result = vec2(stored, texture(sampler2DShadow(shadow, comparing), vec3(place, 0.5))) + 1.0;
}
