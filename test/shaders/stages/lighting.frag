// what: a typical material, with an array of lights and most of the geometric functions.
#version 450
struct Light { vec3 position; float radius; vec4 color; };
layout(binding = 0) uniform Scene { Light lights[3]; vec3 eye; int count; } scene;
layout(push_constant) uniform Material { layout(offset = 16) vec3 albedo; float roughness; } material;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;
vec3 shade(Light light, vec3 n, vec3 view, out float reach) {
  vec3 to_light = normalize(light.position * 4.0 - position);
  reach = smoothstep(0.0, 4.0 + abs(light.radius), distance(light.position, position));
  float shine = pow(max(dot(reflect(-to_light, n), view), 0.01), 3.0);
  return mix(material.albedo * clamp(dot(n, to_light), 0.0, 1.0), vec3(shine), material.roughness) * light.color.rgb;
}
void main() {
  vec3 view = normalize(scene.eye * 3.0 - position);
  vec3 n = faceforward(normalize(normal), -view, normal);
  color = vec4(refract(view, n, 0.8) + cross(n, view), 0.0);
  for (int i = 0; i < min(scene.count, 3); i++) {
    float reach;
    color.rgb += shade(scene.lights[i], n, view, reach);
    color.a += reach;
  }
}
