// Implements ir/verify/objector.h.
#include "ir/verify/objector.h"

#include <algorithm>
#include <string>

#include "ir/text/print.h"

namespace tincture::ir {

bool Objector::Fail(const Inst& inst, Pieces message) const {
  diagnostics_.Invalid(inst.source, message);
  return false;
}

bool Objector::FailTypes(const Inst& inst) const {
  constexpr uint32_t kMaxShown = 8;
  std::string operands;
  for (uint32_t i = 0; i < std::min<uint32_t>(inst.arg_count, kMaxShown); ++i) {
    operands += StrCat({i == 0 ? "" : ", ", TypeText(module_, module_[module_.Arg(inst, i)])});
  }
  const OpInfo& info = Info(inst.op);
  const std::string subject = inst.op == Op::Call
                                  ? "the function " + QuotedName(module_, module_.functions[FunctionId{inst.imm}].name)
                                  : StrCat({"the operation '", info.wgsl.empty() ? info.name : info.wgsl, "'"});
  return Fail(inst, {subject, " cannot take (", operands, inst.arg_count > kMaxShown ? ", ...)" : ")",
                     inst.type ? " and give " + TypeText(module_, inst) : ""});
}

bool Objector::FailOperand(const Inst& inst, const char* what, TypeId expected) const {
  const Inst& operand = module_[inst.arg_count == 0 ? ValueId{} : module_.Arg(inst, 0)];
  return Fail(inst, {what, " must be ", TypeText(module_, expected), ", not ", TypeText(module_, operand)});
}

}  // namespace tincture::ir
