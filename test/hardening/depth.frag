// Writes a depth below any range, one inside it and one above it, from push constants of its own.
#version 450
layout(push_constant) uniform Push { float step; };

void main() { gl_FragDepth = 0.5 + step * (gl_FragCoord.x - 1.5); }
