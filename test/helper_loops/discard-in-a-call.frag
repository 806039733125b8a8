#version 460
// what: the same loops follow a call that discards
#extension GL_EXT_shader_atomic_float : require
layout(binding = 0) buffer Totals { float sum; uint count; };
layout(location = 0) out vec4 colour;
void clip(float x) {
  if (x < 1.0) discard;
}
void main() {
  clip(gl_FragCoord.x);
  atomicAdd(sum, 1.0);
  uint old;
  do {
    old = count;
  } while (atomicCompSwap(count, old, old + 1) != old);
  colour = vec4(1.0);
}
