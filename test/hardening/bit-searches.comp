#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { uint64_t values[11]; int found[11][3][3]; };

#define SEARCH(U, S) int[](int(findMSB(U(values[i]))), int(findMSB(S(values[i]))), int(findLSB(U(values[i]))))

void main() {
  for (int i = 0; i < values.length(); ++i) {
    found[i][0] = SEARCH(uint64_t, int64_t);
    found[i][1] = SEARCH(uint16_t, int16_t);
    found[i][2] = SEARCH(uint8_t, int8_t);
  }
}
