// The buffer that WGSL is printed into, and the spelling of numbers, which is the same on every platform.
#ifndef TINCTURE_WGSL_WRITER_OUTPUT_H_
#define TINCTURE_WGSL_WRITER_OUTPUT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "base/pool.h"

namespace tincture::wgsl {

// Text with room to be copied in one piece of a fixed size, which takes no loop and no call.
class Word {
 public:
  static constexpr size_t kBytes = 32;

  constexpr Word() = default;
  constexpr explicit Word(std::string_view text) : size_(static_cast<uint8_t>(text.size())) {
    for (size_t i = 0; i < text.size(); ++i) text_.at(i) = text[i];
  }
  constexpr size_t size() const { return size_; }

 private:
  std::array<char, kBytes - 1> text_{};
  uint8_t size_ = 0;
};

class Output {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): it leaves its own bytes unset.
  explicit Output(size_t expected_size, Pool* pool = nullptr) : pool_(pool) {
    if (expected_size > kOwnBytes) Grow(expected_size);
  }
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() {
    if (data_ != own_.data()) Pool::Free(data_);
  }

  Output& operator<<(char c) {
    *ExtendSlightly(1) = c;
    return *this;
  }
  template <size_t kSize>
  Output& operator<<(const char (&text)[kSize]) {  // NOLINT(modernize-avoid-c-arrays): a literal, of known length.
    if constexpr (kSize > kSlack) return *this << std::string_view(text, kSize - 1);
    std::memcpy(ExtendSlightly(kSize - 1), text, kSize - 1);
    return *this;
  }
  Output& operator<<(std::string_view text);
  Output& operator<<(uint32_t number);
  Output& operator<<(const Word& word) {
    static_assert(sizeof word == Word::kBytes && sizeof word <= kSlack);
    std::memcpy(ExtendSlightly(word.size()), &word, sizeof word);
    return *this;
  }
  // `text` is a View of another Output, which has room to be read in one fixed-size piece.
  void Copy(std::string_view text) {
    if (!(text.size() <= kSlack && next_ <= end_)) return void(*this << text);
    std::memcpy(std::exchange(next_, next_ + text.size()), text.data(), kSlack);
  }
  // The first `size` bytes of a short text.
  void Append(std::array<char, 4> text, size_t size) { std::memcpy(ExtendSlightly(size), text.data(), text.size()); }
  void Hex(uint32_t number);
  // The fewest digits that read back as this finite value. There is a point or an exponent if `mark` asks for one.
  void Float(float value, bool mark);
  void Spaces(size_t count) {
    if (count > kSlack) return void(std::memset(Extend(count), ' ', count));
    std::memset(ExtendSlightly(count), ' ', kSlack);
  }

  // Views stay valid until this much more has been added.
  void Reserve(size_t count) {
    if (static_cast<ptrdiff_t>(count) > end_ - next_) Grow(count);
  }
  size_t size() const { return static_cast<size_t>(next_ - data_); }
  std::string_view View(size_t begin, size_t end) const { return Piece(begin, end - begin); }
  std::string_view Piece(size_t begin, size_t size) const { return {data_ + begin, size}; }
  void Truncate(size_t size) { next_ = data_ + size; }

 private:
  // The text may pass `end_` by this much, and as much again is allocated after that.
  static constexpr size_t kSlack = 32;
  // Enough for most shaders, which then need no allocation.
  static constexpr size_t kOwnBytes = 4096;

  // By no more than kSlack, all of which may be written.
  char* ExtendSlightly(size_t count) {
    if (next_ > end_) Grow(kSlack);
    return std::exchange(next_, next_ + count);
  }

  char* Extend(size_t count) {
    Reserve(count);
    return std::exchange(next_, next_ + count);
  }
  void Grow(size_t count);
  void Fraction(float value);

  struct Spelling {
    std::array<char, 15> text;
    uint8_t size;
  };
  static constexpr int kRecentBits = 4;

  std::array<char, kOwnBytes + (2 * kSlack)> own_;
  Pool* pool_;
  char* data_ = own_.data();
  char* next_ = data_;
  char* end_ = data_ + kOwnBytes;
  std::array<float, 1U << kRecentBits> recent_{};
  std::array<Spelling, 1U << kRecentBits> spellings_;  // Of those that are not zero.
};

// Removes the white space and the trailing commas that WGSL can do without.
void Minify(std::string& text);

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_OUTPUT_H_
