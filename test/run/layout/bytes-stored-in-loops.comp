// what: loops store runs of bytes that start and end inside words which other invocations share, and may store none
// storage 0:0 hex ffffffff*7
// storage 0:1 hex ffffffff*2
// expect 0:0 hex 0201ffff 06050403 0c0bff07 100f0e0d 1615ff11 1a191817 ffffff1b
// expect 0:1 hex ff02ff01 ff04ff03
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Text { uint8_t text[]; };
layout(binding = 1) buffer Even { uint8_t even[]; };
void main() {
  uint i = gl_LocalInvocationIndex;
  uint count = i < 3 ? 7 : 0;
  for (uint j = 0; j < count; ++j) text[2 + 8 * i + j] = uint8_t(10 * i + j + 1);
  for (int j = 7; j >= 0 && i == 3; --j) {
    if (j % 2 == 1) continue;
    even[j] = uint8_t(j / 2 + 1);
  }
}
