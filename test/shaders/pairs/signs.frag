// See signs.vert.
#version 450
layout(location = 0, component = 1) flat in uint count;
layout(location = 1, component = 1) flat in int offset;
layout(location = 0) out vec3 result;

void main() { result = vec3(count >> 24, count & 255u, offset); }
