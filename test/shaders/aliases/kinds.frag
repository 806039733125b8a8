// what: buffers, a texel buffer, a texture, a storage image and an array of samplers share a binding
#version 450
layout(binding = 0) uniform Scale { vec4 scale; };
layout(binding = 0) readonly buffer Offsets { vec4 offsets[]; };
layout(binding = 0, r32f) readonly uniform imageBuffer weights;
layout(binding = 0, r32f) readonly uniform image2D heights;
layout(binding = 0) uniform texture2D colours;
layout(binding = 0) uniform sampler samplers[2];
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 pixel;
void main() {
  pixel = scale * texture(sampler2D(colours, samplers[1]), 2 * at) + offsets[3];
  pixel.xy += vec2(imageLoad(weights, 5).x, imageLoad(heights, ivec2(2, 3)).x);
}
