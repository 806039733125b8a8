// A view of one SPIR-V instruction, in place.
#ifndef TINCTURE_SPIRV_BINARY_INSTRUCTION_H_
#define TINCTURE_SPIRV_BINARY_INSTRUCTION_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace tincture::spirv {

static_assert(std::endian::native == std::endian::little, "strings are read in place");

inline constexpr uint32_t kHeaderWords = 5;

// Words are numbered as in the specification: 1 is the result type of most instructions, 2 their result, and 3 their
// first operand. A word past the end reads as zero, which is never a valid id, so no caller checks the length.
class Instruction {
 public:
  Instruction() = default;
  explicit Instruction(const uint32_t* words) : words_(words) {}

  uint32_t op() const { return words_[0] & 0xFFFF; }
  uint32_t size() const { return words_[0] >> 16; }
  uint32_t operator[](uint32_t index) const { return index < size() ? words_[index] : 0; }
  std::span<const uint32_t> From(uint32_t index) const {
    return index < size() ? std::span(words_ + index, size() - index) : std::span<const uint32_t>();
  }
  std::string_view String(uint32_t index) const {
    const std::span<const uint32_t> words = From(index);
    const auto* const bytes = reinterpret_cast<const char*>(words.data());
    for (size_t i = 0; i < words.size(); ++i) {
      // Its lowest set bit is the top one of the first byte that is zero.
      const uint32_t zeros = (words[i] - 0x01010101U) & ~words[i] & 0x80808080U;
      if (zeros != 0) return {bytes, (i * sizeof(uint32_t)) + (std::countr_zero(zeros) / 8)};
    }
    return {bytes, words.size_bytes()};
  }

 private:
  static constexpr uint32_t kEmpty = 0;
  const uint32_t* words_ = &kEmpty;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_INSTRUCTION_H_
