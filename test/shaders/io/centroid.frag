// what: centroid inputs differ from plain ones in pixels that a triangle covers in part.
#version 450
layout(location = 0) centroid in vec2 smooth_value;
layout(location = 1) centroid noperspective in vec2 linear_value;
layout(location = 0) out vec4 color;
void main() { color = vec4(smooth_value, linear_value); }
