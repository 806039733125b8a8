#version 450
// The variable is uniform where it is tested, so the WGSL needs no directive for the lookup.
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int divergent;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform Settings { int count; };

void main() {
  int chosen = divergent;
  color = vec4(chosen);
  chosen = count;
  if (chosen > 0) color += texture(image, uv);
}
