// Marches a ray and a shadow ray through a field of spheres, with early returns, and discards the sky.
// draw: 128 128
// uniform: 0 f32 0.3 0.8 0.52 0.35
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform Scene { vec3 sun; float radius; };

float clearance(vec3 at) { return min(at.y + 0.5, length(vec3(fract(at.xz) - 0.5, at.y)) - radius); }

bool march(vec3 from, vec3 along, out vec3 hit) {
  float far = 0.02;
  for (int i = 0; i < 48; ++i) {
    hit = from + far * along;
    float free = clearance(hit);
    if (free < 0.004) return true;
    far += free;
    if (far > 12) break;
  }
  return false;
}

void main() {
  vec3 hit, blocker;
  if (!march(vec3(0, 1, 0), normalize(vec3(uv.x - 0.5, uv.y - 0.9, 1)), hit)) discard;
  colour = vec4(fract(hit * 0.25), 1) * (march(hit + 0.02 * sun, sun, blocker) ? 0.3 : 1);
}
