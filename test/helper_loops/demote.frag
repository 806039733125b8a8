#version 460
// what: a generated loop and the shader's own follow a demote
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_shader_atomic_float : require
layout(binding = 0) buffer Totals { float sum; uint count; };
layout(location = 0) out vec4 colour;
void main() {
  if (gl_FragCoord.x < 1.0) demote;
  atomicAdd(sum, 1.0);
  uint old;
  do {
    old = count;
  } while (atomicCompSwap(count, old, old + 1) != old);
  colour = vec4(dFdx(gl_FragCoord.x));
}
