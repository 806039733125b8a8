// Conversions between 16-bit floats, held as bits, and floats.
#ifndef TINCTURE_BASE_HALF_H_
#define TINCTURE_BASE_HALF_H_

#include <bit>
#include <cstdint>

namespace tincture {

constexpr float HalfToFloat(uint32_t half) {
  const uint32_t sign = (half & 0x8000U) << 16;
  const uint32_t shifted = (half & 0x7FFFU) << 13;
  if ((half & 0x7C00U) == 0x7C00U) return std::bit_cast<float>(sign | 0x7F800000U | shifted);
  if ((half & 0x7C00U) != 0) return std::bit_cast<float>(sign | (shifted + (112U << 23)));
  return std::bit_cast<float>(sign | std::bit_cast<uint32_t>(static_cast<float>(half & 0x3FFU) * 0x1p-24F));
}

// Rounds to nearest, ties to even.
constexpr uint32_t FloatToHalf(float value) {
  const uint32_t sign = (std::bit_cast<uint32_t>(value) >> 16) & 0x8000U;
  const uint32_t magnitude = std::bit_cast<uint32_t>(value) & 0x7FFFFFFFU;
  if (magnitude > 0x7F800000U) return sign | 0x7E00U;
  if (magnitude >= 0x477FF000U) return sign | 0x7C00U;
  if (magnitude < 0x38800000U) {
    // Adding one half leaves exactly a subnormal's bits, rounded, at the bottom of the mantissa.
    return sign | (std::bit_cast<uint32_t>(std::bit_cast<float>(magnitude) + 0.5F) - 0x3F000000U);
  }
  return sign | ((magnitude - (112U << 23) + 0xFFFU + ((magnitude >> 13) & 1)) >> 13);
}

}  // namespace tincture

#endif  // TINCTURE_BASE_HALF_H_
