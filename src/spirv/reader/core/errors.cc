// Implements spirv/reader/core/errors.h.
#include "spirv/reader/core/errors.h"

#include "spirv/binary/names.h"

namespace tincture::spirv {

ir::ValueId Errors::Invalid(Pieces message) {
  if (const uint32_t unknown = binary_.unknown_declaration; unknown != 0 && !failed()) {
    diagnostics_.Unsupported(unknown, {Mention(Enumeration::kOpcode, binary_.At(unknown).op()), " is not supported"});
  }
  diagnostics_.Invalid(builder_.source(), message);
  return {};
}

ir::ValueId Errors::Unsupported(Pieces feature, Pieces help) {
  diagnostics_.Unsupported(builder_.source(), {"Tincture does not translate ", StrCat(feature), NeededBy()}, help);
  return {};
}

ir::ValueId Errors::UnsupportedInstruction(uint32_t opcode) {
  const std::string_view feature = FeatureName(Describe(opcode).group);
  const std::string instruction = Mention(Enumeration::kOpcode, opcode);
  return feature.empty() ? Unsupported({instruction}) : Unsupported({feature}, {"the module uses ", instruction});
}

void Errors::OverLimit(std::string_view what, std::string_view limit_name, uint32_t limit) {
  diagnostics_.OverLimit(builder_.source(), what, limit_name, limit);
}

std::string Errors::NeededBy() const {
  return subject_ == 0 ? "" : StrCat({", which ", binary_.Quote(subject_), " needs"});
}

void Errors::RefuseSize() {
  if (!diagnostics_.stopped()) OverLimit("the number of instructions", "max_instructions", max_instructions_);
}

}  // namespace tincture::spirv
