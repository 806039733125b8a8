// Keeps signed overflow from the driver. SPIR-V says that it wraps, but a driver that hands signed types to a C-like
// compiler lets that assume it never happens, and drop a check that follows.
//
// Before: an addition, subtraction, product, negation, left shift or absolute value of signed integers may overflow.
// After:  each is done on unsigned integers.
#include "ir/rewrite.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"

namespace tincture::lower {

void WrapSignedArithmetic(ir::Module& module) {
  using ir::Op;
  using ir::ValueId;
  if (!module.MayHave(Op::Add, Op::Sub, Op::Mul, Op::Negate, Op::ShiftLeft, Op::Abs)) return;
  Rewrite(module, [&](ir::Builder& b, ValueId value) {
    const ir::Inst inst = module[value];
    if (!IsSignedInteger(inst.type)) return value;
    const ir::TypeId type = WithSign(inst.type, false);
    const auto cast = [&](ValueId operand) { return b.Convert(operand, ScalarOf(type)); };
    ValueId result;
    switch (inst.op) {
      case Op::Add:
      case Op::Sub:
      case Op::Mul: result = b.Emit(inst.op, {cast(inst.first()), cast(inst.second())}); break;
      case Op::ShiftLeft: result = b.Emit(inst.op, {cast(inst.first()), inst.second()}); break;
      case Op::Negate:
      case Op::Abs: result = b.Emit(Op::Sub, {b.Zero(type), cast(inst.first())}); break;
      default: return value;
    }
    result = b.Convert(result, ScalarOf(inst.type));
    return harden::InPlaceOf(module, value, inst.op == Op::Abs ? b.Emit(Op::Max, {inst.first(), result}) : result);
  });
}

}  // namespace tincture::lower
