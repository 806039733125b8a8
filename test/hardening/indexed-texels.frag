#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform samplerBuffer tables[2];
layout(binding = 1, r32f) uniform readonly imageBuffer rows[2];
layout(binding = 2, input_attachment_index = 0) uniform subpassInput earlier[2];
layout(push_constant) uniform Choice { int which; };
layout(location = 0) out vec4 colour;

void main() {
  colour = texelFetch(tables[which], textureSize(tables[0]) - 1) + imageLoad(rows[which], 0) + subpassLoad(earlier[which]);
}
