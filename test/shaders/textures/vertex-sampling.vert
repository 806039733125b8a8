// what: a vertex shader samples with a level, in 1D too
#version 450
layout(binding = 0) uniform sampler2D heights;
layout(binding = 1) uniform sampler1D ramp;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 colour;
void main() {
  gl_Position = at + texture(heights, at.xy);
  colour = texture(ramp, at.z) + textureLod(heights, at.zw, 1.0);
}
