// what: matrices are scaled, added, multiplied on both sides and inverted.
#version 450
layout(set = 1, binding = 2) uniform Camera { mat4 projection; layout(row_major) mat4 view; } camera;
layout(set = 2, binding = 0) buffer Skeleton { mat4 joints[]; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in uvec2 joint;
layout(location = 3) in float weight;
layout(location = 0) out vec3 world_normal;
layout(location = 1) out vec4 row_product;
void main() {
  float share = fract(weight);
  mat4 skin = share * joints[joint.x % 16u] + (1.0 - share) * joints[joint.y % 16u];
  gl_Position = camera.projection * camera.view * skin * vec4(position, 1.0);
  world_normal = transpose(inverse(mat3(skin))) * normal;
  row_product = vec4(normal, determinant(skin)) * camera.view;
}
