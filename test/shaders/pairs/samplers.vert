// An array of samplers that the stages give two lengths. One element filters here, and there it gathers from a
// texture that WebGPU may not filter.
// link-options: --unfilterable depths
#version 450
layout(binding = 0) uniform sampler ways[2];
layout(binding = 1) uniform texture2D heights;
layout(location = 0) in vec4 position;
layout(location = 0) out float height;

void main() {
  gl_Position = position;
  height = textureLod(sampler2D(heights, ways[1]), position.xy, 0.0).r;
}
