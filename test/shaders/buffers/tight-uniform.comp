// what: a uniform block in scalar layout, with arrays and vectors where WGSL's uniform rules allow none.
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 3) in;
layout(scalar, binding = 0) uniform In { float first; vec3 shifted; float weights[3]; vec2 pairs[3]; int last; } tight;
layout(binding = 1) writeonly buffer Out { vec4 results[]; };
void main() {
  uint i = gl_LocalInvocationID.x;
  results[i] = vec4(tight.pairs[i], tight.weights[i], tight.shifted[i] + tight.first * tight.last);
}
