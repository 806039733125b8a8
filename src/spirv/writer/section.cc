// Implements spirv/writer/section.h.
#include "spirv/writer/section.h"

namespace tincture::spirv::writer {

void Section::Add(spv::Op op, Words operands) {
  latest_ = words_.size();
  words_.push_back((static_cast<uint32_t>(operands.size() + 1) << spv::WordCountShift) | static_cast<uint32_t>(op));
  for (const Word operand : operands) words_.push_back(operand.value);
}

void Section::PushString(std::string_view text) {
  uint32_t word = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    word |= uint32_t{static_cast<uint8_t>(text[i])} << (8 * (i % 4));
    if (i % 4 != 3) continue;
    Push(word);
    word = 0;
  }
  Push(word);
}

void Section::Take(Section& other) {
  other.AppendTo(words_);
  other.words_.clear();
  too_long_ |= other.too_long_;
}

}  // namespace tincture::spirv::writer
