// what: a multisampled input attachment is loaded by sample
#version 450
layout(input_attachment_index = 0, binding = 0) uniform subpassInputMS colour;
layout(location = 0) out vec4 pixel;
void main() { pixel = subpassLoad(colour, 0) + 2.0 * subpassLoad(colour, 3); }
