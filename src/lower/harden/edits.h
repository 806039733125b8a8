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

// The same for any operands.
inline ir::ValueId DivideAny(ir::Builder& b, ir::Op op, ir::ValueId lhs, ir::ValueId rhs) {
  using ir::Op;
  const ir::TypeId type = b.TypeOf(lhs);
  const auto equals = [&](ir::ValueId value, uint64_t bits) { return b.Emit(Op::Equal, {value, b.Bits(type, bits)}); };
  ir::ValueId undefined = equals(rhs, 0);
  if (IsSignedInteger(type)) {
    const ir::ValueId overflows =
        b.Emit(Op::And, {equals(lhs, uint64_t{1} << (BitWidth(type) - 1)), equals(rhs, UINT64_MAX)});
    undefined = b.Emit(Op::Or, {undefined, overflows});
  }
  return Divide(b, op, lhs, b.Emit(Op::Select, {rhs, b.Bits(type, 1), undefined}));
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
