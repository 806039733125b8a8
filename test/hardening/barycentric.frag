#version 450
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) pervertexEXT in vec4 colors[3];
layout(location = 1) flat in int vertex;
layout(location = 0) out vec4 color;

void main() { color = colors[vertex] * gl_BaryCoordEXT.x + colors[1] * gl_BaryCoordNoPerspEXT.y; }
