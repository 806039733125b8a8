// what: input attachments are loaded at the fragment's position
#version 450
layout(input_attachment_index = 0, binding = 0) uniform subpassInput colour;
layout(input_attachment_index = 1, binding = 1) uniform usubpassInput ids;
layout(location = 0) out vec4 pixel;
vec4 read() { return subpassLoad(colour); }
void main() { pixel = read() + vec4(subpassLoad(ids) & 15u); }
