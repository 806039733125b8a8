// Does undefined arithmetic on numbers that have not 32 bits. Each result is 1 where it has the defined value.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { int zero; int minus_one; int count; float huge; bool results[17]; };

void main() {
  int64_t lowest = int64_t(minus_one) << 63;
  results = bool[](
      int8_t(7) / int8_t(zero) == int8_t(7), uint16_t(7) / uint16_t(zero) == uint16_t(7), 7l / int64_t(zero) == 7l,
      uint8_t(7) % uint8_t(zero) == uint8_t(0), 7ul % uint64_t(zero) == 0ul,
      int8_t(-128) / int8_t(minus_one) == int8_t(-128), lowest / int64_t(minus_one) == lowest,
      (uint8_t(1) << count) == uint8_t(2), (int16_t(4) >> count) == int16_t(2), (1ul << count) == 2ul,
      int8_t(huge) == int8_t(127), uint16_t(-huge) == uint16_t(0), int64_t(-huge) == lowest,
      int(double(huge)) == 0x7fffffff, int16_t(float16_t(count * 1000)) == int16_t(32752),
      clamp(1.0lf, double(count), double(zero)) == 0.0lf, clamp(1.0, float(count), float(zero)) == 0.0);
}
