// Implements cli/provenance.h.
#include "cli/provenance.h"

#include <algorithm>
#include <cstring>
#include <initializer_list>

#include "api/source_map.h"
#include "cli/files.h"
#include "cli/source_map_comment.h"
#include "input/decode.h"
#include "input/words.h"

namespace tincture::cli {
namespace {

using Phrases = std::initializer_list<std::string_view>;

bool HoldsAny(std::string_view text, Phrases phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) { return text.find(phrase) != text.npos; });
}

bool EndsWithAny(std::string_view path, Phrases endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return path.ends_with(ending); });
}

// Zero where the bytes end before it.
uint32_t WordAt(std::string_view bytes, size_t index) {
  uint32_t word = 0;
  if (bytes.size() >= index * 4 + 4) std::memcpy(&word, &bytes[index * 4], 4);
  return word;
}

bool IsSigned(std::string_view bytes) {
  // Git may have given a text file other line ends.
  const std::string_view assembly_signature = kAssemblySignature.substr(0, kAssemblySignature.size() - 1);
  return HoldsAny(bytes.substr(0, 80), {assembly_signature, kHeaderSignature}) ||
         (WordAt(bytes, 0) == input::kMagic && WordAt(bytes, 2) == input::kGeneratorWord);
}

}  // namespace

std::string_view SourceKindOf(const std::string& path, Whereabouts whereabouts) {
  constexpr size_t kLongestLook = 1 << 20;
  std::string bytes;
  if (!ReadFile(path, kLongestLook, bytes).empty()) return "what this command cannot read";
  if (bytes.empty() || IsSigned(bytes)) return {};
  if (WordAt(bytes, 0) == input::kMagic || WordAt(bytes, 0) == input::SwapBytes(input::kMagic)) {
    return "a SPIR-V module that this command did not write";
  }
  // Text in UTF-16 then reads as any other.
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) std::erase(bytes, '\0');

  if (whereabouts.is_unnamed && EndsWithAny(path, {".spv", ".spvasm"})) return "what this command did not write";

  if (bytes.starts_with(kSourceMapStart)) return {};
  // The one comment that our WGSL may have.
  if (const size_t at = bytes.rfind(kSourceMapComment); at != bytes.npos && bytes.find('\n', at) + 1 == bytes.size()) {
    bytes.resize(at);
  }
  // The reflection quotes names, which can look like anything.
  if (bytes.starts_with('{') && HoldsAny(bytes, {"\"entryPoints\""})) return {};
  if (whereabouts.is_beside_input && path.ends_with(".json") && HoldsAny(bytes, {"\":"}))
    return "JSON that is no reflection";
  const bool has_stage = HoldsAny(bytes, {"@vertex", "@fragment", "@compute"});
  const bool has_function = HoldsAny(bytes, {"fn "});
  if (whereabouts.is_beside_input && (path.ends_with(".wgsl") || (has_stage && has_function))) {
    const bool lacks_stage = has_function && !has_stage && bytes.size() <= kLongestLook;
    if (lacks_stage || HoldsAny(bytes, {"//", "/*", "\t"})) return "WGSL that this command did not write";
  }
  if (has_stage && has_function) return {};
  const input::Form form = input::Decode(bytes).form;
  if (form == input::Form::kAssembly || HoldsAny(bytes, {"OpMemoryModel "})) {
    return "SPIR-V assembly that this command did not write";
  }
  if (form == input::Form::kWords || EndsWithAny(path, {".h", ".hpp", ".c", ".cc", ".cpp"})) {
    return "C source that this command did not write";
  }
  const bool has_source_name = EndsWithAny(
      path, {".vert", ".frag", ".comp", ".geom", ".tesc", ".tese", ".glsl", ".hlsl", ".hlsli", ".fx", ".slang", ".rs"});
  return has_source_name || HoldsAny(bytes, {"#version "}) ? "the source of a shader" : "";
}

}  // namespace tincture::cli
