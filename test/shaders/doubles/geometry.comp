// what: vectors and matrices of doubles, in uniforms, workgroup memory and a buffer
#version 450
layout(local_size_x = 2) in;
layout(binding = 0) uniform Frame { dmat3 turn; layout(row_major) dmat2x3 wide; double scale; };
struct Body { dvec3 position; float mass; dvec2 spin; };
layout(binding = 1) buffer Bodies { Body bodies[4]; dvec3 results[]; };
shared dvec3 positions[2];
void main() {
  uint id = gl_GlobalInvocationID.x, lane = gl_LocalInvocationIndex;
  Body body = bodies[id & 3];
  positions[lane] = turn * body.position;
  barrier();
  dvec3 apart = positions[lane] - positions[1 - lane];
  results[2 * id] = normalize(apart) * body.mass + wide * body.spin;
  results[2 * id + 1] = dvec3(determinant(turn) * scale, floor(apart.x * 100.0lf), mix(apart.y, scale, apart.z < 0));
}
