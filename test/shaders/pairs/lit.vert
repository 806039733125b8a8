// Shares a uniform block, push constants and a texture with lit.frag, and needs less of each.
// targets: core
// apart: yes
#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in ivec2 texel;
layout(location = 4) in mat4 instance;
layout(set = 0, binding = 0) uniform Scene { mat4 view_projection; } scene;
layout(set = 2, binding = 0) uniform sampler2D height;
layout(set = 0, binding = 1) readonly buffer Offsets { vec4 offsets[]; };
layout(push_constant) uniform Push { float scale; } push;
layout(constant_id = 3) const float lift = 0.25;
layout(location = 0) out vec2 out_uv;
layout(location = 1) out int material;

void main() {
  vec3 lifted = position * push.scale + vec3(0.0, lift * texelFetch(height, texel & 3, 0).r, 0.0);
  gl_Position = scene.view_projection * instance * vec4(lifted, 1.0) + offsets[gl_VertexIndex & 1];
  out_uv = uv;
  material = gl_InstanceIndex;
}
