// Implements ir/text/literals.h.
#include "ir/text/literals.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <memory>

#include "absl/strings/charconv.h"
#include "base/half.h"
#include "base/text.h"
#include "ir/text/spelling.h"

namespace tincture::ir::text {
namespace {

template <class... Arguments>
std::string Digits(Arguments... arguments) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), arguments...).ptr};
}

template <class Float>
std::optional<Float> ParseFloat(std::string_view number) {
  Float value = 0;
  const char* begin = std::to_address(number.begin());
  const char* end = begin + number.size();
  const absl::from_chars_result result = absl::from_chars(begin, end, value);
  if (number.empty() || result.ptr != end || result.ec != std::errc()) return {};
  return value;
}

std::optional<uint64_t> FloatBits(uint32_t width, std::string_view number) {
  if (width == 64) {
    const std::optional<double> value = ParseDouble(number);
    return value ? std::optional(std::bit_cast<uint64_t>(*value)) : std::nullopt;
  }
  const std::optional<float> value = ParseFloat<float>(number);
  if (!value) return {};
  if (width == 32) return std::bit_cast<uint32_t>(*value);
  const uint32_t half = FloatToHalf(*value);
  return std::isfinite(HalfToFloat(half)) ? std::optional<uint64_t>(half) : std::nullopt;
}

}  // namespace

std::string DoubleText(double value) { return Digits(value); }

std::string LiteralText(TypeId scalar, uint64_t bits) {
  if (scalar == kBool) return bits != 0 ? "true" : "false";
  if (!IsFloat(scalar)) {
    const auto extended = static_cast<int64_t>(Extend(bits, scalar));
    return StrCat({IsSignedInteger(scalar) ? Digits(extended) : Digits(bits), SuffixOf(scalar)});
  }
  const auto word = static_cast<uint32_t>(bits);
  const float single = scalar == kF16 ? HalfToFloat(word) : std::bit_cast<float>(word);
  const double value = scalar == kF64 ? std::bit_cast<double>(bits) : single;
  if (!std::isfinite(value)) return StrCat({"bits<", ScalarName(scalar), ">(0x", Digits(bits, 16), ")"});
  return StrCat({scalar == kF64 ? Digits(value) : Digits(single), SuffixOf(scalar)});
}

TypeId TakeSuffix(std::string_view& number) {
  if (std::ranges::none_of(number, IsLetter)) return {};
  const bool is_hex = number.find("0x") != std::string_view::npos;
  for (const ScalarInfo& scalar : kScalars) {
    if (!(IsInteger(scalar.type) || (IsFloat(scalar.type) && !is_hex)) || !number.ends_with(SuffixOf(scalar.type)))
      continue;
    number.remove_suffix(SuffixOf(scalar.type).size());
    return scalar.type;
  }
  return {};
}

std::optional<uint64_t> ParseInteger(std::string_view number) {
  const bool negative = number.starts_with('-');
  if (negative) number.remove_prefix(1);
  const bool is_hex = number.starts_with("0x");
  if (is_hex) number.remove_prefix(2);
  uint64_t value = 0;
  const char* begin = std::to_address(number.begin());
  const char* end = begin + number.size();
  const std::from_chars_result result = std::from_chars(begin, end, value, is_hex ? 16 : 10);
  if (result.ptr != end || result.ec != std::errc()) return {};
  return negative ? 0 - value : value;
}

std::optional<double> ParseDouble(std::string_view number) { return ParseFloat<double>(number); }

std::optional<uint64_t> LiteralBits(TypeId scalar, std::string_view number) {
  if (IsFloat(scalar)) return FloatBits(BitWidth(scalar), number);
  if (!IsInteger(scalar)) return {};
  const std::optional<uint64_t> value = ParseInteger(number);
  if (!value) return {};
  const uint64_t mask = ~uint64_t{0} >> (64 - BitWidth(scalar));
  const bool is_signed = IsSignedInteger(scalar) && !number.starts_with("0x");
  const bool fits =
      number.starts_with('-') ? is_signed && 0 - *value <= (mask >> 1) + 1 : *value <= (is_signed ? mask >> 1 : mask);
  return fits ? std::optional(*value & mask) : std::nullopt;
}

std::string Quote(std::string_view raw) {
  std::string quoted = "\"";
  for (const char c : raw) {
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
      quoted += c;
    } else {
      quoted += "\\x" + Digits(0x100 | static_cast<uint8_t>(c), 16).substr(1);
    }
  }
  return quoted + '"';
}

std::string Unquote(std::string_view quoted) {
  std::string raw;
  for (size_t i = 1; i + 1 < quoted.size(); ++i) {
    uint8_t byte = static_cast<uint8_t>(quoted[i]);
    if (quoted.substr(i).starts_with("\\x") && i + 4 < quoted.size()) {
      std::from_chars(&quoted[i + 2], &quoted[i + 4], byte, 16);
      i += 3;
    }
    raw += static_cast<char>(byte);
  }
  return raw;
}

bool IsPlain(std::string_view name) {
  return !name.empty() && IsLetter(name[0]) && std::ranges::all_of(name, IsWordCharacter);
}

}  // namespace tincture::ir::text
