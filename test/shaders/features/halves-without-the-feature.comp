// Arithmetic on halves in buffers, in workgroup memory and in a matrix, for a target without shader-f16.
// options: --target core
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 8) in;
struct Particle { f16vec3 place; float16_t mass; f16vec2 spin; };
layout(binding = 0) readonly buffer In { Particle particles[8]; f16mat2 turn; };
layout(binding = 1) buffer Out { f16vec4 moved[8]; float16_t weights[8]; float wide[8]; };
shared float16_t masses[8];

void main() {
  uint i = gl_LocalInvocationIndex;
  Particle particle = particles[i];
  masses[i] = particle.mass * particle.mass;
  barrier();
  moved[i] = f16vec4(particle.place * masses[7 - i], max(particle.spin.x, particle.spin.y));
  weights[i] = masses[i] + 0.3hf;
  wide[i] = float(turn[i % 2][1] * particle.spin.y);
}
