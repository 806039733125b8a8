// Keeps the output within the features of a device that has buffer addresses and no 64-bit integers.
//
// Before: an address is a u64, even where the input has no such integers.
// After:  there it is a pair of words.
#include <algorithm>

#include "lower/numbers/passes.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {
namespace {

// Whether the reader may have made it for a pointer. An input can use a capability that it does not declare.
bool IsAddressArithmetic(const ir::Module& module, const ir::Inst& inst) {
  using ir::Op;
  const ir::TypeId operand = inst.arg_count == 0 ? ir::TypeId{} : module.TypeOf(module.Arg(inst, 0));
  if (!IsInteger64(inst.type) && !IsInteger64(operand)) return true;
  if (inst.op == Op::Bitcast) return IsInteger32(inst.type) || IsInteger32(operand);
  if (inst.op == Op::Convert) return IsInteger(inst.type) && IsInteger(operand);
  return inst.op <= Op::Div || inst.op == Op::Equal || inst.op == Op::NotEqual;
}

}  // namespace

void PutAddressesInPairs(ir::Module& module, Diagnostics& diagnostics) {
  if (diagnostics.failed()) return;  // Addresses that were refused are still there.
  if (!module.MayHave(ir::Feature::kNoInt64) || !module.MayHave(ir::kHasInteger64)) return;
  const auto is_no_address = [&](const ir::Inst& inst) {
    const bool is_seen = inst.space >= ir::Space::kInput || inst.op == ir::Op::Override;
    return (IsInteger64(inst.type) && (IsVector(inst.type) || is_seen)) || !IsAddressArithmetic(module, inst);
  };
  if (std::ranges::none_of(module.insts, is_no_address)) LowerIntegers64(module);
}

}  // namespace tincture::lower
