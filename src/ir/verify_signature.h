// The verifier's rules for the types of one instruction.
#ifndef TINCTURE_IR_VERIFY_SIGNATURE_H_
#define TINCTURE_IR_VERIFY_SIGNATURE_H_

#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture::ir {

// Whether the operands and the result suit the operation. Not for control flow, calls, Load, Store, Member and Index,
// nor for what is in no block. The operands have been verified.
bool FitsSignature(const Module& module, const Inst& inst);

// For an instruction that fits its signature: checks the operands that must be constants, and reports.
bool VerifyConstantOperands(const Module& module, const Inst& inst, Diagnostics& diagnostics);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_VERIFY_SIGNATURE_H_
