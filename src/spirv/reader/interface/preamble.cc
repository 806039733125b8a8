// Implements spirv/reader/interface/preamble.h.
#include "spirv/reader/interface/preamble.h"

#include "absl/functional/function_ref.h"

namespace tincture::spirv {
namespace {

bool Declares(const Binary& binary, absl::FunctionRef<bool(Instruction)> is_wanted) {
  constexpr uint32_t kHeaderWords = 5, kMostDeclarations = 1024;
  for (uint32_t at = kHeaderWords, count = 0; count < kMostDeclarations; ++count) {
    const Instruction inst = at < binary.words.size() ? binary.At(at) : Instruction();
    if (inst.op() != SpvOpCapability && inst.op() != SpvOpExtension) return false;
    if (is_wanted(inst)) return true;
    at += inst.size();
  }
  return true;
}

}  // namespace

bool DeclaresCapability(const Binary& binary, uint32_t capability) {
  return Declares(binary, [&](Instruction inst) { return inst.op() == SpvOpCapability && inst[1] == capability; });
}

bool DeclaresExtension(const Binary& binary, std::string_view name) {
  return Declares(binary, [&](Instruction inst) { return inst.op() == SpvOpExtension && inst.String(1) == name; });
}

}  // namespace tincture::spirv
