// The uses of SPIRV-Tools in the command, the tests and the fuzzers. The library has none.
#ifndef TINCTURE_SPIRV_TOOLS_SPIRV_TOOLS_H_
#define TINCTURE_SPIRV_TOOLS_SPIRV_TOOLS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tincture/diagnostic.h"

namespace tincture::spirv_tools {

// Keeps numeric ids, and the version in a `; Version: 1.N` comment. On failure, fills in `error` but for its file.
std::optional<std::vector<uint32_t>> Assemble(std::string_view text, Diagnostic& error);

// Nothing if SPIRV-Tools cannot parse the words.
std::optional<std::string> Disassemble(std::span<const uint32_t> words);

// Gives the `instruction` of each diagnostic about this input its operands.
void QuoteInstructions(std::span<const uint32_t> words, uint32_t which_input, std::span<Diagnostic> diagnostics);

// The validator's first objection under Vulkan's rules, or nothing.
std::string Validate(std::span<const uint32_t> words);

}  // namespace tincture::spirv_tools

#endif  // TINCTURE_SPIRV_TOOLS_SPIRV_TOOLS_H_
