// See distances.vert.
// verdict: refused error: WebGPU has no clip distances as inputs
#version 450
in float gl_ClipDistance[2];
layout(location = 0) out vec2 result;

void main() { result = vec2(1.0) + vec2(gl_ClipDistance[0], gl_ClipDistance[1]); }
