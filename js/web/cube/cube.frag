#version 450
layout(set = 0, binding = 0) uniform Scene {
  mat4 view_projection;
  vec3 eye;
  vec3 light_direction;
} scene;
layout(set = 1, binding = 0) uniform sampler2D albedo;
layout(push_constant) uniform Object {
  mat4 model;
  vec3 tint;
  float shininess;
} object;

layout(location = 0) in vec3 surface_position;
layout(location = 1) in vec3 surface_normal;
layout(location = 2) in vec2 surface_uv;
layout(location = 0) out vec4 color;

void main() {
  vec3 normal = normalize(surface_normal);
  vec3 light = normalize(scene.light_direction);
  vec3 halfway = normalize(light + normalize(scene.eye - surface_position));
  float diffuse = max(dot(normal, light), 0.0);
  float specular = pow(max(dot(normal, halfway), 0.0), object.shininess);
  vec3 base = texture(albedo, surface_uv).rgb * object.tint;
  color = vec4(base * (0.2 + 0.8 * diffuse) + 0.3 * specular, 1.0);
}
