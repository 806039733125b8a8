// The questions of spirv/binary/binary.h that take more than a lookup.
#include "spirv/binary/binary.h"

namespace tincture::spirv {

ExtendedSet Binary::SetNamedBy(uint32_t id) const {
  if ((*this)[id].op != SpvOpExtInstImport) return ExtendedSet::kOther;
  // No name that matters is longer, and a longer one would be scanned again for each use.
  constexpr size_t kWordsThatMatter = 6;
  const std::span<const uint32_t> text = Inst(id).From(2);
  std::string_view name(reinterpret_cast<const char*>(text.data()), std::min(text.size(), kWordsThatMatter) * 4);
  name = name.substr(0, name.find('\0'));
  if (name == "GLSL.std.450") return ExtendedSet::kGlsl;
  const bool ignored = name.starts_with("NonSemantic.") || name == "DebugInfo" || name == "OpenCL.DebugInfo.100";
  return ignored ? ExtendedSet::kIgnored : ExtendedSet::kOther;
}

std::string Binary::Quote(uint32_t id) const {
  std::string_view name = Name(id);
  if (name.empty() && (*this)[id].op == SpvOpVariable) name = Name(HeldType(id));
  constexpr size_t kLongestQuote = 200;
  return name.empty() ? StrCat({"%", id}) : StrCat({"'", name.substr(0, kLongestQuote), "'"});
}

}  // namespace tincture::spirv
