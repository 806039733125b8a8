// The frame of a SPIR-V binary: its byte order, and the chain of instruction lengths.
#ifndef TINCTURE_INPUT_WORDS_H_
#define TINCTURE_INPUT_WORDS_H_

#include <cstddef>
#include <cstdint>
#include <span>

namespace tincture::input {

constexpr uint32_t kMagic = 0x07230203;
constexpr size_t kHeaderWords = 5;
// In the header of each output, so that the command can tell it from a source. The tool's number is 0, for one that
// is not registered, and its version spells "tc".
constexpr uint32_t kGeneratorWord = 0x00007463;

constexpr uint32_t SwapBytes(uint32_t word) {
  return (word << 24) | ((word & 0xFF00) << 8) | ((word >> 8) & 0xFF00) | (word >> 24);
}

// Drops the zero words that follow the last instruction. An instruction may itself end in zeros, so only the chain
// of lengths can tell.
inline std::span<const uint32_t> WithoutPadding(std::span<const uint32_t> words) {
  size_t nonzero_end = words.size();
  while (nonzero_end > kHeaderWords && words[nonzero_end - 1] == 0) --nonzero_end;
  if (nonzero_end == words.size()) return words;
  size_t end = kHeaderWords;
  while (end < nonzero_end && (words[end] >> 16) != 0) end += words[end] >> 16;
  return end >= nonzero_end && end <= words.size() ? words.first(end) : words;
}

}  // namespace tincture::input

#endif  // TINCTURE_INPUT_WORDS_H_
