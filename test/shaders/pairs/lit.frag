// Uses each kind of sampler, and leaves a group and a colour target empty.
#version 450
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int material;
layout(set = 0, binding = 0) uniform Scene { mat4 view_projection; vec4 light; } scene;
layout(set = 2, binding = 0) uniform sampler2D height;
layout(set = 2, binding = 1) uniform sampler2DShadow shadow;
layout(set = 2, binding = 2) uniform usampler2D ids;
layout(set = 2, binding = 3) uniform samplerCube sky[2];
layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; } push;
layout(location = 0) out vec4 color;
layout(location = 2) out uvec4 id;

vec4 fetch(sampler2D image) { return texture(image, uv); }

void main() {
  color = fetch(height) * push.tint + texture(shadow, vec3(uv, 0.5)) * scene.light + texture(sky[1], vec3(uv, 1.0));
  id = textureGather(ids, uv) + uint(material);
}
