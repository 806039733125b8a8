// what: Doubles that are computed as floats are still doubles in a buffer, when whole structs and arrays are copied too.
// options: --allow=doubles
// storage 0:0 hex 9999999a 3fb99999 0 3ff80000 0 c0000000 0 40080000 0 40100000 0 40140000 u32 0*12
// expect 0:0 hex _*12 a0000000 3fb99999 0 3ff80000 0 c0000000 0 40180000 0 40100000 0 40140000

#version 450
layout(local_size_x = 1) in;
struct Body { double mass; double path[5]; };
layout(binding = 0, std430) buffer Data { Body bodies[2]; };

void main() {
  Body body = bodies[0];
  body.path[int(body.path[0]) + 1] *= 2.0lf;
  bodies[1] = body;
}
