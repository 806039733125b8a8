#version 450
// One direction of a Gaussian blur. blur.spvasm is this file through `glslangValidator -V` and `spirv-dis`.

layout(binding = 0) uniform sampler2D image;
layout(push_constant) uniform Blur {
  vec2 direction;
  float strength;
} blur;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec2 texel = blur.direction / vec2(textureSize(image, 0));
  vec3 sum = vec3(0.0);
  float total = 0.0;
  for (int i = -4; i <= 4; i++) {
    float weight = exp(-float(i * i) / blur.strength);
    sum += texture(image, uv + texel * float(i)).rgb * weight;
    total += weight;
  }
  color = vec4(sum / total, 1.0);
}
