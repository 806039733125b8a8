// What stands for half-atomics.comp on Vulkan. Positive halves are in the same order as their bits.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { vec2 samples[]; };
layout(binding = 1) buffer Output { uint peaks[]; };

void main() {
  vec2 own = samples[gl_GlobalInvocationID.x];
  atomicMax(peaks[uint(own.x * 4095)], packFloat2x16(f16vec2(own.y, 0)));
}
