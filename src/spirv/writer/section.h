// A run of SPIR-V instructions that is being written.
#ifndef TINCTURE_SPIRV_WRITER_SECTION_H_
#define TINCTURE_SPIRV_WRITER_SECTION_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <spirv/unified1/spirv.hpp11>
#include <string_view>
#include <type_traits>
#include <vector>

namespace tincture::spirv::writer {

// An id, a literal or an enumerant.
struct Word {
  template <class T>
    requires(std::is_enum_v<T> || std::is_integral_v<T>)
  constexpr Word(T from) : value(static_cast<uint32_t>(from)) {}  // NOLINT(google-explicit-constructor)

  uint32_t value;
};
// Braces also fix the order in which the operands are evaluated, and so the ids that they get.
using Words = std::initializer_list<Word>;

class Section {
 public:
  explicit Section(size_t capacity) { words_.reserve(capacity); }

  // Starts an instruction. Push and PushString add operands to the latest one.
  void Add(spv::Op op, Words operands);
  void Push(Word operand) {
    words_.push_back(operand.value);
    words_[latest_] += 1U << spv::WordCountShift;
    too_long_ |= words_[latest_] >> spv::WordCountShift == 0;
  }
  void PushString(std::string_view text);

  // Moves all of `other` to the end.
  void Take(Section& other);
  void AppendTo(std::vector<uint32_t>& out) const { out.insert(out.end(), words_.begin(), words_.end()); }
  size_t size() const { return words_.size(); }
  // Whether an instruction had more words than SPIR-V can count.
  bool too_long() const { return too_long_; }

 private:
  std::vector<uint32_t> words_;
  size_t latest_ = 0;
  bool too_long_ = false;
};

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_SECTION_H_
