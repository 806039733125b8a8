// Points of several sizes, with their edges between the centres of pixels in a viewport of 40 by 36.
// link-options: --points-as-quads --allow=draw-state
// targets: core compat
// verdict: refused error: WebGPU has no point size other than 1
#version 450
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 color;
layout(location = 1) flat out int index;

void main() {
  float size = float(2 + 2 * (gl_VertexIndex % 4));
  vec2 centre = round(place.xy * 12.0);
  gl_Position = vec4(centre / vec2(20.0, 18.0), 0.5, 1.0) * 2.0;
  gl_PointSize = size;
  color = tint;
  index = gl_VertexIndex + 100 * gl_InstanceIndex;
}
