// See layout.vert.
#version 450
layout(constant_id = 0) const float shared_gain = 0.5;
layout(constant_id = 1) const float bias = 3.0;
layout(set = 0, binding = 0) uniform Scene { vec4 tint; vec4 fog; } scene;
layout(set = 0, binding = 1) uniform sampler2D picture;
layout(set = 2, binding = 0) uniform Far { vec4 offset; } far;
layout(set = 3, binding = 2000) uniform Farther { vec4 offset; } farther;
layout(push_constant) uniform Push { layout(offset = 16) vec4 glow; } push;
layout(location = 0) in vec4 color;
layout(location = 20) in vec2 place;
layout(location = 0) out vec4 result;

vec4 tinted(vec4 value) { return value * scene.tint * shared_gain; }

void main() {
  result = color + tinted(textureLod(picture, vec2(0.3, 0.6), 0.0)) + scene.fog + far.offset * farther.offset;
  result += push.glow + place.xyxy + bias + 30.0;
}
