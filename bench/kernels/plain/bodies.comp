// The pull of 1,024 bodies on each of 8,192.
// dispatch: 128 1 1
// storage: 0 u32 256 f32 ?*524287
// storage: 1 f32 0*524288
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { uint size; vec4 bodies[]; };
layout(binding = 1) buffer Output { vec4 pulls[]; };

void main() {
  vec3 own = bodies[gl_GlobalInvocationID.x].xyz;
  vec3 pull = vec3(0);
  for (uint i = 0; i < 4 * size; ++i) {
    vec3 apart = bodies[i].xyz - own;
    float near = inversesqrt(dot(apart, apart) + 0.01);
    pull += apart * (bodies[i].w * near * near * near);
  }
  pulls[gl_GlobalInvocationID.x] = vec4(pull, 0);
}
