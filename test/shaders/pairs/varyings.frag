// See varyings.vert.
#version 450
layout(location = 0) in vec2 wide;
layout(location = 1) flat in vec3 constant;
layout(location = 2) noperspective centroid in vec2 screen;
layout(location = 0) out vec4 color;

void main() { color = vec4(wide, screen) + constant.xyzx; }
