// Implements ir/image.h.
#include "ir/image.h"

#include <bit>
#include <span>

namespace tincture::ir {

ImageOperands ImageOperandsOf(const Module& module, const Inst& inst) {
  const std::span<const ValueId> args = module.Args(inst);
  ImageOperands operands;
  operands.image = args[0];
  size_t next = 1;
  for (uint32_t rest = inst.imm; rest != 0; rest &= rest - 1) {
    operands.*kImageOperands[std::countr_zero(rest)].field = args[next++];
  }
  return operands;
}

void SetImageOperands(Module& module, ValueId value, const ImageOperands& operands) {
  std::array<ValueId, 1 + kImageOperands.size()> args = {operands.image};
  size_t count = 1;
  uint32_t mask = 0;
  for (size_t bit = 0; bit < kImageOperands.size(); ++bit) {
    const ValueId operand = operands.*kImageOperands[bit].field;
    if (!operand) continue;
    args[count++] = operand;
    mask |= 1U << bit;
  }
  module.SetArgs(module[value], {args.data(), count});
  module[value].imm = mask;
}

ValueId EmitImage(Builder& b, Op op, TypeId result, const ImageOperands& operands) {
  const ValueId value = b.Emit(op, result, {});
  SetImageOperands(b.module(), value, operands);
  if (op == Op::TexelPointer) b.module()[value].space = Space::kStorage;
  return value;
}

bool IsFilterable(const Module& module, ValueId texture) {
  const Type& type = module.types[module.TypeOf(texture)];
  return type.element == kF32 && !type.texture.depth && module.GlobalOf(texture).origin.hint == TextureHint::kInferred;
}

}  // namespace tincture::ir
