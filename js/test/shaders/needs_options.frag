#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D textures[];
layout(location = 0) flat in int which;
layout(location = 0) out vec4 color;

void main() { color = texture(textures[nonuniformEXT(which)], gl_PointCoord); }
