// See points.vert.
// verdict: refused error: WebGPU has no point coordinates
#version 450
layout(location = 0) in vec4 color;
layout(location = 1) flat in int index;
layout(location = 0) out vec4 result;

void main() { result = vec4(gl_PointCoord, color.x + color.w, gl_FrontFacing ? index : -1); }
