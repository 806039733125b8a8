// The stages share a buffer, a texture, push constants, a function and specialization ids, and use them differently.
// Two groups and a binding are past the target's limits.
// link-options: --target-limits maxBindGroups=2
// targets: core compat
#version 450
layout(constant_id = 0) const float shared_gain = 0.5;
layout(constant_id = 1) const float lift = 0.125;
layout(set = 0, binding = 0) uniform Scene { vec4 tint; vec4 fog; } scene;
layout(set = 0, binding = 1) uniform sampler2D picture;
layout(set = 2, binding = 0) uniform Far { vec4 offset; } far;
layout(push_constant) uniform Push { vec2 shift; } push;
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 color;
layout(location = 20) out vec2 place;

vec4 tinted(vec4 value) { return value * scene.tint * shared_gain; }

void main() {
  gl_Position = position;
  color = tinted(texelFetch(picture, ivec2(3, 4), 0)) + far.offset + lift;
  place = position.xy + push.shift;
}
