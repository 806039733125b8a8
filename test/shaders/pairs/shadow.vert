// A depth texture that the vertex stage samples and the fragment stage only compares with.
#version 450
layout(binding = 0) uniform texture2D shadow;
layout(binding = 1) uniform sampler plain;
layout(location = 0) in vec4 position;
layout(location = 0) out float stored;

void main() {
  gl_Position = position;
  stored = textureLod(sampler2D(shadow, plain), position.xy, 0.0).r;
}
