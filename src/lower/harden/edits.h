// Small pieces of code that several hardening passes emit.
#ifndef TINCTURE_LOWER_HARDEN_EDITS_H_
#define TINCTURE_LOWER_HARDEN_EDITS_H_

#include <cstdint>

#include "ir/builder.h"

namespace tincture::lower::harden {

// Keeps these passes' helpers apart from any of the same name that the module already has.
inline constexpr uint64_t kVariant = uint64_t{1} << 63;

// `operand` is evaluated first, since making it may move the instruction.
inline void SetOperand(ir::Module& module, ir::ValueId user, uint32_t position, ir::ValueId operand) {
  module.Args(module[user])[position] = operand;
}

// Gives a new instruction the name of the one that it stands for.
inline ir::ValueId InPlaceOf(ir::Module& module, ir::ValueId old, ir::ValueId value) {
  if (value.index > old.index && module[value].block) module[value].name = module[old].name;
  return value;
}

// An unsigned index below `size`, which is not zero. A negative index gives the last.
inline ir::ValueId ClampBelow(ir::Builder& b, ir::ValueId index, ir::ValueId size) {
  return b.Emit(ir::Op::Min, {b.Convert(index, ir::kU32), b.Emit(ir::Op::Sub, {size, b.Bits(b.TypeOf(size), 1)})});
}

// A Div or Rem of integers whose quotient is defined. Vulkan leaves OpSRem undefined when either operand is negative.
inline ir::ValueId Divide(ir::Builder& b, ir::Op op, ir::ValueId lhs, ir::ValueId rhs) {
  using ir::Op;
  if (op == Op::Div || !IsSignedInteger(b.TypeOf(lhs))) return b.Emit(op, {lhs, rhs});
  return b.Emit(Op::Sub, {lhs, b.Emit(Op::Mul, {b.Emit(Op::Div, {lhs, rhs}), rhs})});
}

// The same for any operands. The divisor that stands in depends on `rhs` alone, so a driver still sees where it is
// uniform, or the same in each turn of a loop, and prepares it once.
inline ir::ValueId DivideAny(ir::Builder& b, ir::Op op, ir::ValueId lhs, ir::ValueId rhs) {
  using ir::Op;
  const ir::TypeId type = b.TypeOf(lhs);
  const auto rhs_is = [&](uint64_t bits) { return b.Emit(Op::Equal, {rhs, b.Bits(type, bits)}); };
  const ir::ValueId is_zero = rhs_is(0);
  const ir::ValueId negates = IsSignedInteger(type) ? rhs_is(UINT64_MAX) : ir::ValueId{};
  const ir::ValueId is_unsafe = negates ? b.Emit(Op::Or, {is_zero, negates}) : is_zero;
  const ir::ValueId result = Divide(b, op, lhs, b.Emit(Op::Select, {rhs, b.Bits(type, 1), is_unsafe}));
  if (!negates || op != Op::Div) return result;
  return b.Emit(Op::Select, {result, b.Emit(Op::Sub, {b.Zero(type), lhs}), negates});
}

// Runs an existing instruction only if `condition` holds, and gives its result or else `otherwise`.
inline ir::ValueId KeepIf(ir::Builder& b, ir::ValueId value, ir::ValueId condition, ir::ValueId otherwise = {}) {
  const ir::Inst inst = b.module()[value];
  const ir::ValueId result = inst.type ? b.Local(inst.type, inst.name) : ir::ValueId{};
  if (result) b.Store(result, otherwise ? otherwise : b.Zero(inst.type));
  b.If(condition, b.MakeBlock([&] {
    b.Keep(value);
    if (result) b.Store(result, value);
  }));
  return result ? b.Load(result) : result;
}

}  // namespace tincture::lower::harden

#endif  // TINCTURE_LOWER_HARDEN_EDITS_H_
