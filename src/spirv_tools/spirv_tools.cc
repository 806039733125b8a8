// Implements spirv_tools/spirv_tools.h.
#include "spirv_tools/spirv_tools.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <spirv-tools/libspirv.hpp>

namespace tincture::spirv_tools {
namespace {

constexpr spv_target_env kNewest = SPV_ENV_UNIVERSAL_1_6;

std::string_view LineAt(std::string_view text, size_t index) {
  const size_t begin = text.substr(0, index).rfind('\n') + 1;
  return text.substr(begin, text.find_first_of("\r\n", begin) - begin);
}

std::optional<std::string> DisassembleWith(std::span<const uint32_t> words, uint32_t options) {
  spvtools::SpirvTools tools(kNewest);
  tools.SetMessageConsumer([](spv_message_level_t, const char*, const spv_position_t&, const char*) {});
  std::string text;
  options |= SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_NO_HEADER;
  if (!tools.Disassemble(words.data(), words.size(), &text, options)) return std::nullopt;
  return text;
}

}  // namespace

std::optional<std::vector<uint32_t>> Assemble(std::string_view text, Diagnostic& error) {
  spvtools::SpirvTools tools(kNewest);
  error.code = "invalid";
  error.message = "invalid SPIR-V assembly";
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t& position, const char* message) {
    error.message = std::string("invalid SPIR-V assembly: ") + message;
    error.line = static_cast<uint32_t>(position.line + 1);
    error.column = static_cast<uint32_t>(position.column + 1);
    error.source_line = LineAt(text, std::min(position.index, text.size())).substr(0, 512);
  });
  // The assembler reads up to a zero byte in places, whatever length it is given.
  const std::string terminated(text);
  std::vector<uint32_t> words;
  if (!tools.Assemble(terminated, &words, SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS)) return std::nullopt;

  constexpr std::string_view kVersion = "; Version: 1.";
  if (const size_t at = text.find(kVersion); at != std::string_view::npos) {
    const char minor = terminated[at + kVersion.size()];
    if (minor >= '0' && minor <= '6') words[1] = 0x10000 | static_cast<uint32_t>(minor - '0') << 8;
  }
  return words;
}

std::optional<std::string> Disassemble(std::span<const uint32_t> words) {
  std::optional<std::string> text = DisassembleWith(words, SPV_BINARY_TO_TEXT_OPTION_INDENT);
  if (text) text->insert(0, "; SPIR-V\n; Version: 1." + std::to_string((words[1] >> 8) & 0xFF) + "\n");
  return text;
}

void QuoteInstructions(std::span<const uint32_t> words, uint32_t which_input, std::span<Diagnostic> diagnostics) {
  if (diagnostics.empty()) return;
  const std::string text = DisassembleWith(words, SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET).value_or("");
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.input != which_input) continue;
    std::array<char, 24> comment{};
    (void)std::snprintf(comment.data(), comment.size(), "; 0x%08x\n", diagnostic.word_offset * 4);
    const size_t at = text.find(comment.data());
    if (at == std::string::npos) continue;
    const std::string_view line = LineAt(std::string_view(text).substr(0, at), at);
    diagnostic.instruction = line.substr(0, std::min<size_t>(line.find_last_not_of(' ') + 1, 512));
  }
}

std::string Validate(std::span<const uint32_t> words) {
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
  std::string objection;
  tools.SetMessageConsumer([&](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    if (objection.empty() && level <= SPV_MSG_ERROR) objection = message;
  });
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  if (tools.Validate(words.data(), words.size(), options)) return {};
  std::ranges::replace(objection, '\n', ' ');
  objection.resize(objection.find_last_not_of(' ') + 1);
  return objection.empty() ? "no reason given" : objection;
}

}  // namespace tincture::spirv_tools
