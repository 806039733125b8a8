// Replaces the parts of the C and C++ runtimes that would add much to the WebAssembly and do little for it.
#include <__verbose_abort>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

// NOLINTBEGIN: the names and signatures are the runtimes'.

// These print before they abort, which links all of stdio. The only cause in this library is a failed allocation, and
// the JavaScript side turns the trap into a diagnostic.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }
extern "C" [[noreturn]] void abort_message(const char* /*format*/, ...) { __builtin_trap(); }

// strtod brings 128-bit floats with it. JavaScript's Number rounds the same way, and the option table passes
// only whole decimal numerals.
extern "C" __attribute__((import_module("env"), import_name("parse_number"))) double parse_number(const char* text);
extern "C" double __wrap_strtod(const char* text, char** end) {
  if (end != nullptr) __builtin_trap();
  return parse_number(text);
}

// libc++'s fixed notation has 100 KB of tables. The shortest form of a double, the only one that the library asks for,
// needs it just to write a whole number above 2^53.
extern "C" std::to_chars_result __wrap__ZNSt3__220__d2fixed_buffered_nEPcS0_dj(char* first, char* last, double value,
                                                                               uint32_t precision) {
  if (precision != 0 || !(value >= 0x1p53)) __builtin_trap();
  int exponent = 0;
  auto [end, error] = std::to_chars(first, last, static_cast<uint64_t>(std::ldexp(std::frexp(value, &exponent), 53)));
  for (; exponent > 53 && error == std::errc(); --exponent) {
    int carry = 0;
    for (char* digit = end; digit-- != first; carry /= 10) {
      carry += 2 * (*digit - '0');
      *digit = static_cast<char>('0' + carry % 10);
    }
    if (carry == 0) continue;
    if (end == last) return {last, std::errc::value_too_large};
    std::memmove(first + 1, first, static_cast<size_t>(end++ - first));
    *first = '1';
  }
  return {end, error};
}

// NOLINTEND
