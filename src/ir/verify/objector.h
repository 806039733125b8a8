// What the parts of the verifier share: the module, and the ways to object to an instruction. Each returns false.
#ifndef TINCTURE_IR_VERIFY_OBJECTOR_H_
#define TINCTURE_IR_VERIFY_OBJECTOR_H_

#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture::ir {

class Objector {
 protected:
  Objector(const Module& module, Diagnostics& diagnostics) : module_(module), diagnostics_(diagnostics) {}

  bool Fail(const Inst& inst, Pieces message) const;
  // The operation cannot take these operands, or give this result.
  bool FailTypes(const Inst& inst) const;
  // Its first operand, which is `what`, has another type.
  bool FailOperand(const Inst& inst, const char* what, TypeId expected) const;

  bool IsValue(ValueId value, TypeId type) const {
    return module_[value].type == type && module_[value].space == Space::kValue;
  }
  static bool HasOperandCount(const Inst& inst) {
    const int8_t count = Info(inst.op).operand_count;
    return count < 0 || count == inst.arg_count;
  }

  const Module& module_;
  Diagnostics& diagnostics_;
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_VERIFY_OBJECTOR_H_
