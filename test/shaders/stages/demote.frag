// what: a demoted invocation still feeds its neighbours' derivatives, but writes nothing.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec2 value;
layout(location = 0) out vec4 color;
layout(binding = 0) buffer Log { float seen[]; };
void main() {
  if (int(gl_FragCoord.x + gl_FragCoord.y) % 3 == 0) demote;
  vec2 squared = value * value;
  seen[uint(gl_FragCoord.y) * 64u + uint(gl_FragCoord.x)] = gl_FragCoord.x;
  color = vec4(dFdxFine(squared), dFdyFine(squared));
}
