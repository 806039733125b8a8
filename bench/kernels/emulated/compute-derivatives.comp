// Shades a height field by its slopes, and samples a texture at the implicit level.
// dispatch: 32 32 1
// storage: 0 f32 ?*65536
// storage: 1 f32 0*262144
// sampler: 2
// texture: 3 rgba8unorm 2d 64 64 1
#version 450
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 8, local_size_y = 8) in;
layout(derivative_group_quadsNV) in;
layout(binding = 0) readonly buffer Input { float heights[]; };
layout(binding = 1) buffer Output { vec4 colours[]; };
layout(binding = 2) uniform sampler linear;
layout(binding = 3) uniform texture2D ground;

void main() {
  uint at = gl_GlobalInvocationID.y * 256 + gl_GlobalInvocationID.x;
  float height = heights[at];
  vec3 normal = normalize(vec3(dFdxFine(height), dFdyFine(height), 1));
  colours[at] = texture(sampler2D(ground, linear), vec2(gl_GlobalInvocationID.xy) / 256) * normal.z;
}
