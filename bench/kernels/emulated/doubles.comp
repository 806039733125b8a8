// The pull of 64 bodies on each of 1,024, in doubles: sums, products, a root and a quotient.
// dispatch: 16 1 1
// storage: 0 u32 64 0*7 f64 ?*4096
// storage: 1 f64 0*4096
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { uint count; dvec4 bodies[]; };
layout(binding = 1) buffer Output { dvec4 pulls[]; };

void main() {
  dvec3 own = bodies[gl_GlobalInvocationID.x].xyz;
  dvec3 pull = dvec3(0);
  for (uint i = 0; i < count; ++i) {
    dvec3 apart = bodies[i].xyz - own;
    double square = dot(apart, apart) + 0.01;
    pull += apart * (bodies[i].w / (square * sqrt(square)));
  }
  pulls[gl_GlobalInvocationID.x] = dvec4(pull, 0);
}
