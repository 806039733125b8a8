// Implements ir/specialization.h.
#include "ir/specialization.h"

#include <bit>
#include <cmath>
#include <limits>

#include "base/half.h"
#include "base/text.h"

namespace tincture::ir {

bool KeyMeans(std::string_view key, std::string_view name, uint32_t spec_id) {
  if (!name.empty() && key == name) return true;
  constexpr std::string_view kStem = "spec";
  return key.substr(key.starts_with(kStem) ? kStem.size() : 0) == StrCat({spec_id});
}

std::optional<uint64_t> BitsOfNumber(double value, TypeId scalar) {
  if (!std::isfinite(value)) return std::nullopt;
  if (scalar == kBool) return value != 0 ? 1 : 0;
  if (scalar == kF64) return std::bit_cast<uint64_t>(value);
  if (IsFloat(scalar)) {
    if (std::abs(value) > (scalar == kF16 ? 65504.0 : std::numeric_limits<float>::max())) return std::nullopt;
    const auto single = static_cast<float>(value);
    return scalar == kF16 ? FloatToHalf(single) : std::bit_cast<uint32_t>(single);
  }
  if (!IsInteger(scalar)) return std::nullopt;
  const bool is_signed = IsSignedInteger(scalar);
  const double range = std::ldexp(1.0, static_cast<int>(BitWidth(scalar)) - (is_signed ? 1 : 0));
  if (value != std::trunc(value) || value >= range || value < (is_signed ? -range : 0)) return std::nullopt;
  const uint64_t bits = is_signed ? static_cast<uint64_t>(static_cast<int64_t>(value)) : static_cast<uint64_t>(value);
  return bits & (UINT64_MAX >> (64 - BitWidth(scalar)));
}

double NumberOfBits(uint64_t bits, TypeId scalar) {
  if (scalar == kF64) return std::bit_cast<double>(bits);
  if (scalar == kF32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (scalar == kF16) return HalfToFloat(static_cast<uint32_t>(bits));
  if (IsSignedInteger(scalar)) return static_cast<double>(static_cast<int64_t>(Extend(bits, scalar)));
  return static_cast<double>(bits);
}

}  // namespace tincture::ir
