// what: push constants as a storage buffer, with a tightly packed array and matrix.
// options: --push-constants=storage
#version 450
layout(local_size_x = 4) in;
layout(push_constant) uniform Push { uint bias; float scales[4]; mat2 turn; } push;
layout(set = 3, binding = 5) buffer Data { vec2 points[]; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  points[i] = push.turn * points[i] * push.scales[i % 4u] + push.bias;
}
