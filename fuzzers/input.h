// An input of the SPIR-V fuzzers: lines of `option=value`, a module, and perhaps a second one to link it with. Each
// module starts at its magic number, so a plain SPIR-V file is an input with default options.
#ifndef TINCTURE_FUZZERS_INPUT_H_
#define TINCTURE_FUZZERS_INPUT_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tincture::fuzz {

using Bytes = std::vector<uint8_t>;
using Words = std::vector<uint32_t>;

// The line that links a module by itself.
inline constexpr std::string_view kLinkLine = "link";

struct Input {
  std::vector<std::string> lines;
  std::array<Words, 2> modules;  // With no magic number, the first has all the bytes.
};

std::vector<std::string> SplitLines(std::string_view text);
Input Split(std::span<const uint8_t> bytes);
Bytes Join(const Input& input);

}  // namespace tincture::fuzz

#endif  // TINCTURE_FUZZERS_INPUT_H_
