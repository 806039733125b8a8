// what: several inputs, and several outputs, share a location.
#version 450
layout(location = 0, component = 0) in float a;
layout(location = 0, component = 2) in vec2 b;
layout(location = 1, component = 1) flat in ivec2 c;
layout(location = 0, component = 0) out vec3 rgb;
layout(location = 0, component = 3) out float alpha;
void main() {
  rgb = vec3(b, a);
  alpha = c.x * 10 + c.y;
}
