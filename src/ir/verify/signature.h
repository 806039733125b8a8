// The verifier's rules for the types of one instruction.
#ifndef TINCTURE_IR_VERIFY_SIGNATURE_H_
#define TINCTURE_IR_VERIFY_SIGNATURE_H_

#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture::ir {

// For a signature whose operands and result all have one type, a bit for each TypeId that it may be. Else zero.
constexpr uint32_t UniformTypes(Signature signature) {
  const auto all = [](TypeId scalar) { return 0b1111U << scalar.index; };
  const uint32_t integers = all(kI32) | all(kU32);
  const uint32_t floats = all(kF32) | all(kF16);
  switch (signature) {
    case Signature::Numeric: return integers | floats;
    case Signature::Signed: return all(kI32) | floats;
    case Signature::Integer: return integers;
    case Signature::Logical: return integers | all(kBool);
    case Signature::Bool: return all(kBool);
    case Signature::Float: return floats;
    case Signature::F32: return all(kF32);
    case Signature::FloatVector: return floats & ~((1U << kF32.index) | (1U << kF16.index));
    default: return 0;
  }
}
constexpr bool IsAmong(TypeId type, uint32_t types) {
  return type.index < kFirstMatrix && ((types >> type.index) & 1) != 0;
}

// Whether the operands and the result suit the operation. Not for control flow, calls, Load, Store, Member and Index,
// nor for what is in no block. The operands have been verified.
bool FitsSignature(const Module& module, const Inst& inst);

// For an instruction that fits its signature: checks the operands that must be constants, and reports.
bool VerifyConstantOperands(const Module& module, const Inst& inst, Diagnostics& diagnostics);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_VERIFY_SIGNATURE_H_
