// The verifier's rules for the types of one instruction.
#ifndef TINCTURE_IR_VERIFY_SIGNATURE_H_
#define TINCTURE_IR_VERIFY_SIGNATURE_H_

#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture::ir {

// For a signature whose operands and result all have one type, a bit for each TypeId that it may be. Else zero.
constexpr uint64_t UniformTypes(Signature signature) {
  const auto all = [](TypeId scalar) { return uint64_t{0b1111} << scalar.index; };
  const uint64_t signed_integers = all(kI8) | all(kI16) | all(kI32) | all(kI64);
  const uint64_t integers = signed_integers | all(kU8) | all(kU16) | all(kU32) | all(kU64);
  const uint64_t floats = all(kF16) | all(kF32) | all(kF64);
  switch (signature) {
    case Signature::Numeric: return integers | floats;
    case Signature::Signed: return signed_integers | floats;
    case Signature::Integer: return integers;
    case Signature::Logical: return integers | all(kBool);
    case Signature::Bool: return all(kBool);
    case Signature::Float: return floats;
    case Signature::F32: return all(kF32);
    default: return 0;
  }
}
constexpr bool IsAmong(TypeId type, uint64_t types) {
  return type.index < kFirstMatrix && ((types >> type.index) & 1) != 0;
}

// Whether the operands and the result suit the operation. Not for control flow, calls, Load, Store, Member and Index,
// nor for what is in no block. The operands have been verified.
bool FitsSignature(const Module& module, const Inst& inst);

// For an instruction that fits its signature: checks the operands that must be constants, and reports.
bool VerifyConstantOperands(const Module& module, const Inst& inst, Diagnostics& diagnostics);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_VERIFY_SIGNATURE_H_
