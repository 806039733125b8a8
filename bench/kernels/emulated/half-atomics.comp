// The largest half that falls in each of 4,096 bins. Software drivers lack this atomic, so the original is one on words.
// native: half-atomics.comp.glsl
// dispatch: 2048 1 1
// storage: 0 f32 ?*262144
// storage: 1 u32 0*4096
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_atomic_float2 : require
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { vec2 samples[]; };
layout(binding = 1) buffer Output { float16_t peaks[]; };

void main() {
  vec2 own = samples[gl_GlobalInvocationID.x];
  atomicMax(peaks[2 * uint(own.x * 4095)], float16_t(own.y));
}
