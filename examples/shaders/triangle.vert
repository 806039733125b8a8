#version 450
layout(push_constant) uniform Look {
  vec4 tint;
  vec2 shift;
} look;
layout(location = 0) out vec2 uv;

// A triangle over the upper left half of the target, in Vulkan's clip space.
void main() {
  uv = vec2(gl_VertexIndex == 1, gl_VertexIndex == 2);
  gl_Position = vec4(uv * 2.0 - 1.0 + look.shift, 0.0, 1.0);
}
