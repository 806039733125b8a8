#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint count; uint values[]; };
layout(binding = 1) uniform texture2D layers[2];
layout(binding = 2) uniform sampler plain;
shared uint tile[64];

void main() {
  uint i = gl_LocalInvocationIndex;
  if (i >= count)
    return;
  tile[i] = uint(uint64_t(values[i]) * uint64_t(count) >> 32);
  barrier();
#line 40
  values[i] = uint(textureLod(sampler2D(layers[tile[63 - i] & 1], plain), vec2(0), 0).x);
  atomicMax(count, i);
}
