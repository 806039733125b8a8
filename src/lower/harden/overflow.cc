// Keeps signed overflow from the driver. SPIR-V says that it wraps, but a driver that hands signed types to a C-like
// compiler lets that assume it never happens, and drop a check that follows.
//
// Before: an addition, subtraction, product, negation, left shift or absolute value of signed integers may overflow.
// After:  each is done on unsigned integers.
#include <algorithm>

#include "ir/rewrite.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"

namespace tincture::lower {

void WrapSignedArithmetic(ir::Module& module) {
  using ir::Op;
  using ir::ValueId;
  const auto may_overflow = [](const ir::Inst& inst) {
    return IsSignedInteger(inst.type) && (inst.op == Op::Add || inst.op == Op::Sub || inst.op == Op::Mul ||
                                          inst.op == Op::ShiftLeft || inst.op == Op::Negate || inst.op == Op::Abs);
  };
  if (std::ranges::none_of(module.insts, may_overflow)) return;
  Rewrite(module, [&](ir::Builder& b, ValueId value) {
    const ir::Inst inst = module[value];
    if (!may_overflow(inst)) return value;
    const ir::TypeId type = WithSign(inst.type, false);
    const auto cast = [&](ValueId operand) { return b.Convert(operand, ScalarOf(type)); };
    ValueId result;
    if (inst.arg_count == 1) {
      result = b.Emit(Op::Sub, {b.Zero(type), cast(inst.first())});
    } else {
      result = b.Emit(inst.op, {cast(inst.first()), inst.op == Op::ShiftLeft ? inst.second() : cast(inst.second())});
    }
    result = b.Convert(result, ScalarOf(inst.type));
    return harden::InPlaceOf(module, value, inst.op == Op::Abs ? b.Emit(Op::Max, {inst.first(), result}) : result);
  });
}

}  // namespace tincture::lower
