#version 450
layout(set = 0, binding = 0) uniform Scene {
  mat4 view_projection;
  vec3 eye;
  vec3 light_direction;
} scene;
layout(push_constant) uniform Object {
  mat4 model;
  vec3 tint;
  float shininess;
} object;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec3 surface_position;
layout(location = 1) out vec3 surface_normal;
layout(location = 2) out vec2 surface_uv;

void main() {
  vec4 world = object.model * vec4(position, 1.0);
  surface_position = world.xyz;
  surface_normal = (object.model * vec4(normal, 0.0)).xyz;
  surface_uv = uv;
  gl_Position = scene.view_projection * world;
}
