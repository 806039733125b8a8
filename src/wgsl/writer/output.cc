// Implements wgsl/writer/output.h.
#include "wgsl/writer/output.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include "base/text.h"

namespace tincture::wgsl {
namespace {

constexpr int kMaxExactPower = 22;
constexpr std::array<double, kMaxExactPower + 1> kPowersOfTen = [] {
  std::array<double, kMaxExactPower + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

double TimesPowerOfTen(double value, int power) {
  for (; power > kMaxExactPower; power -= kMaxExactPower) value *= kPowersOfTen.back();
  for (; power < -kMaxExactPower; power += kMaxExactPower) value /= kPowersOfTen.back();
  return power >= 0 ? value * kPowersOfTen[power] : value / kPowersOfTen[-power];
}

// digits * 10^exponent
struct Decimal {
  uint32_t digits = 0;
  int exponent = 0;
};

// Compilers may read a literal as a double and round it again, so a candidate must stay clear of the midpoints between
// floats. That margin also covers the rounding here. Nine digits are always enough.
Decimal ShortestDecimal(float value) {
  constexpr double kMargin = 0x1p-49;
  // Start at the leading digit, or one place above it. 1233 / 4096 is just under log10(2).
  const int binary_exponent = static_cast<int>(std::bit_cast<uint64_t>(double{value}) >> 52) - 1023;
  int exponent = ((binary_exponent + 1) * 1233) >> 12;
  Decimal decimal;
  for (int count = 1; count <= 10; ++count, --exponent) {
    decimal = {static_cast<uint32_t>((static_cast<uint64_t>(TimesPowerOfTen(value, -exponent) * 2) + 1) / 2), exponent};
    const double read = TimesPowerOfTen(decimal.digits, exponent);
    if (read > std::numeric_limits<float>::max()) continue;
    if (static_cast<float>(read * (1 - kMargin)) == value && static_cast<float>(read * (1 + kMargin)) == value) break;
  }
  for (; decimal.digits % 10 == 0; decimal.digits /= 10) ++decimal.exponent;
  return decimal;
}

using Digits = std::array<char, 10>;

std::string_view Spell(uint32_t number, uint32_t base, Digits& digits) {
  size_t first = digits.size();
  do {
    digits[--first] = "0123456789abcdef"[number % base];
    number /= base;
  } while (number != 0);
  return {digits.data() + first, digits.size() - first};
}

bool IsWordPart(char c) {
  return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (c & 0x80) != 0;
}

bool WouldJoin(char a, char b) {
  return (IsWordPart(a) && IsWordPart(b)) || (a == '-' && b == '-') || (a == '/' && b == '*') || (a == '>' && b == '=');
}

}  // namespace

void Output::Grow(size_t count) {
  const size_t used = size();
  const size_t capacity = (2 * used) + count;
  char* const old = std::exchange(data_, static_cast<char*>(Pool::Allocate(pool_, capacity + (2 * kSlack))));
  std::copy_n(old, used, data_);
  if (old != own_.data()) Pool::Free(old);
  next_ = data_ + used;
  end_ = data_ + capacity;
}

Output& Output::operator<<(std::string_view text) {
  std::copy_n(text.data(), text.size(), Extend(text.size()));
  return *this;
}

Output& Output::operator<<(uint32_t number) {
  if (number < 10) return *this << static_cast<char>('0' + number);
  size_t count = 2;
  for (uint64_t bound = 100; number >= bound; bound *= 10) ++count;
  char* const first = ExtendSlightly(count);
  for (; count-- > 0; number /= 10) first[count] = static_cast<char>('0' + (number % 10));
  return *this;
}

void Output::Hex(uint32_t number) {
  Digits digits;
  const std::string_view text = Spell(number, 16, digits);
  *this << std::string_view(text.size() > 4 && text.size() % 2 != 0 ? "0x0" : "0x") << text;
}

void Output::Float(float value, bool mark) {
  if (value < 0) {
    *this << '-';
    value = -value;
  }
  if (value < 1e9F && static_cast<float>(static_cast<uint32_t>(value)) == value) {
    *this << static_cast<uint32_t>(value);
    if (mark) *this << ".0";
    return;
  }
  // A shader uses the same few constants again and again.
  const size_t slot = (std::bit_cast<uint32_t>(value) * 0x9E3779B1U) >> (32 - kRecentBits);
  Spelling& known = spellings_[slot];
  if (std::exchange(recent_[slot], value) == value) {
    std::memcpy(ExtendSlightly(known.size), &known, sizeof known);
    return;
  }
  const size_t start = size();
  Fraction(value);
  std::memcpy(&known, data_ + start, sizeof known);
  known.size = static_cast<uint8_t>(size() - start);
}

// A positive value that is not a small whole number.
void Output::Fraction(float value) {
  // Its nearest decimals are above it, and so out of range.
  if (value == std::numeric_limits<float>::max()) {
    *this << "0x1.fffffep+127";
    return;
  }
  const Decimal decimal = ShortestDecimal(value);
  Digits buffer;
  const std::string_view digits = Spell(decimal.digits, 10, buffer);
  const int whole = static_cast<int>(digits.size()) + decimal.exponent;
  if (whole < -3 || decimal.exponent >= 0) {
    *this << digits[0];
    if (digits.size() > 1) *this << '.' << digits.substr(1);
    *this << std::string_view(whole > 0 ? "e" : "e-") << static_cast<uint32_t>(whole > 0 ? whole - 1 : 1 - whole);
  } else if (whole > 0) {
    *this << digits.substr(0, whole) << '.' << digits.substr(whole);
  } else {
    *this << std::string_view("0.000").substr(0, 2 - whole) << digits;
  }
}

void Minify(std::string& text) {
  size_t size = 0;
  bool spaced = false;
  for (const char c : text) {
    if (c == ' ' || c == '\n') {
      spaced = true;
      continue;
    }
    const char last = size == 0 ? ' ' : text[size - 1];
    if (last == ',' && (c == ')' || c == '}')) --size;
    if (std::exchange(spaced, false) && WouldJoin(last, c)) text[size++] = ' ';
    text[size++] = c;
  }
  text.resize(size);
}

}  // namespace tincture::wgsl
