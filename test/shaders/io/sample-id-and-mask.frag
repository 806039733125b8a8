// what: the sample index is signed and the masks are arrays in SPIR-V.
#version 450
layout(location = 0) out vec4 color;
void main() {
  color = vec4(1 << gl_SampleID, gl_SampleID - 2, 0.5, 1.0);
  gl_SampleMask[0] = (int(gl_FragCoord.x) + int(gl_FragCoord.y)) | 1;
}
