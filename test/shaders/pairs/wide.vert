// what: Doubles come from a vertex buffer and go on to the fragment stage, beside a 64-bit integer.
// link-options: --allow=provoking-vertex
#version 450
#extension GL_ARB_gpu_shader_int64 : require
layout(location = 0) in dvec3 point;
layout(location = 0) flat out dvec4 far;
layout(location = 2) flat out uint64_t key;

void main() {
  far = dvec4(point, 1.0);
  key = uint64_t(gl_VertexIndex) << 40;
  gl_Position = vec4(point, 1.0);
}
