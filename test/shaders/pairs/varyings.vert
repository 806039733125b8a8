// Vulkan lets these outputs be wider than the inputs of varyings.frag, and leaves their interpolation to it.
// options: --allow=provoking-vertex
// apart: yes
#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 wide;
layout(location = 1) out vec3 constant;
layout(location = 2) out vec2 screen;
layout(location = 3) out float unread;

void main() {
  gl_Position = position;
  wide = position.wzyx;
  constant = position.xyz + 1.0;
  screen = position.xy * 0.5;
  unread = position.z;
}
