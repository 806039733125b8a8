// The first pixel is discarded before it computes what its neighbours differentiate.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer Data { uint words[4]; };
layout(location = 0) out uint color;

void main() {
  uint pixel = uint(gl_FragCoord.x) + 2 * uint(gl_FragCoord.y);
  if (pixel == 0) demote;
  words[pixel] = 1;
  color = uint(dFdxFine(float(5 * pixel + 7)));
}
