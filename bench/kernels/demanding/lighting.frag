// Eight lights on a surface with a colour map and a normal map.
// draw: 256 256
// uniform: 0 f32 ?*64
// sampler: 1
// texture: 2 rgba8unorm 2d 64 64 1
// texture: 3 rgba8unorm 2d 64 64 1
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
struct Light { vec4 place; vec4 colour; };
layout(binding = 0) uniform Lights { Light lights[8]; };
layout(binding = 1) uniform sampler linear;
layout(binding = 2) uniform texture2D albedos;
layout(binding = 3) uniform texture2D normals;

void main() {
  vec3 albedo = texture(sampler2D(albedos, linear), uv).rgb;
  vec3 normal = normalize(texture(sampler2D(normals, linear), uv).xyz - vec3(0.5, 0.5, -0.5));
  vec3 sum = vec3(0);
  for (int i = 0; i < 8; ++i) {
    vec3 apart = lights[i].place.xyz - vec3(uv, -0.2);
    vec3 toward = normalize(apart);
    float gloss = pow(max(dot(normal, normalize(toward + vec3(0, 0, 1))), 0.001), 8);
    sum += lights[i].colour.rgb * (albedo * max(dot(normal, toward), 0) + gloss) / (4 + 4 * dot(apart, apart));
  }
  colour = vec4(sum, 1);
}
