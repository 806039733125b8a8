// A depth texture that the vertex stage loads and the fragment stage compares with and loads, also through a call.
// targets: core compat
#version 450
layout(binding = 0) uniform texture2D shadow;
layout(binding = 1) uniform sampler nearest;
layout(location = 0) in vec4 position;
layout(location = 0) out float stored;

void main() {
  gl_Position = position;
  stored = texelFetch(sampler2D(shadow, nearest), ivec2(gl_VertexIndex % 8, 2), 0).r;
}
