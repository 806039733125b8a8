// Copies whole structures in and out of a buffer with the scalar layout, and out of one with std140's.
// dispatch: 512 1 1
// storage: 0 f32 ?*360448
// uniform: 1 f32 ?*192
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 64) in;
struct Particle { vec3 place; vec3 speed; vec4 colour; float age; };
struct Field { mat2 swirl; vec3 centre; float falloff[3]; };
layout(binding = 0, scalar) buffer Particles { Particle particles[]; };
layout(binding = 1) uniform Fields { Field fields[8]; };

vec3 force(Field field, vec3 place) {
  vec3 apart = field.centre - place;
  float far = length(apart);
  return vec3(field.swirl * apart.xy, apart.z) / (0.1 + field.falloff[0] + far * (field.falloff[1] + far * field.falloff[2]));
}

void main() {
  Particle particle = particles[gl_GlobalInvocationID.x];
  for (int i = 0; i < 8; ++i) particle.speed += 0.001 * force(fields[i], particle.place);
  particle.place += 0.001 * particle.speed;
  particle.colour.a *= 0.99;
  particle.age += 0.001;
  particles[gl_GlobalInvocationID.x] = particle;
}
