// Clip and cull distances, on a target that has neither. The fragment stage also reads a clip distance.
// targets: core compat
// verdict: refused error: WebGPU has no cull distances
#version 450
layout(location = 0) in vec4 position;
out gl_PerVertex {
  vec4 gl_Position;
  float gl_ClipDistance[2];
  float gl_CullDistance[1];
};

void main() {
  // A triangle that fills its viewport of 10 by 9, so that the planes pass between the centres of pixels.
  vec2 corner = vec2(gl_VertexIndex % 3 == 1 ? 3.0 : -1.0, gl_VertexIndex % 3 == 2 ? 3.0 : -1.0);
  gl_Position = vec4(corner, 0.5, 1.0);
  gl_ClipDistance[0] = corner.x + 0.4;
  gl_ClipDistance[1] = 1.0 / 3.0 - corner.y;
  gl_CullDistance[0] = position.x - 0.4;
}
