// Eight lights on tiles that each pick their maps from an array of eight textures, by an index that is not uniform.
// draw: 256 256
// uniform: 0 f32 ?*64
// sampler: 1
// texture: 2 rgba8unorm 2d 64 64 1 *8
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
struct Light { vec4 place; vec4 colour; };
layout(binding = 0) uniform Lights { Light lights[8]; };
layout(binding = 1) uniform sampler linear;
layout(binding = 2) uniform texture2D maps[8];

void main() {
  uvec2 tile = uvec2(gl_FragCoord.xy) / 16;
  uint first = 2 * ((tile.x + tile.y) & 3);
  vec3 albedo = texture(nonuniformEXT(sampler2D(maps[first], linear)), uv).rgb;
  vec3 normal = normalize(texture(nonuniformEXT(sampler2D(maps[first + 1], linear)), uv).xyz - vec3(0.5, 0.5, -0.5));
  vec3 sum = vec3(0);
  for (int i = 0; i < 8; ++i) {
    vec3 apart = lights[i].place.xyz - vec3(uv, -0.2);
    vec3 toward = normalize(apart);
    float gloss = pow(max(dot(normal, normalize(toward + vec3(0, 0, 1))), 0.001), 8);
    sum += lights[i].colour.rgb * (albedo * max(dot(normal, toward), 0) + gloss) / (4 + 4 * dot(apart, apart));
  }
  colour = vec4(sum, 1);
}
