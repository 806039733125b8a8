// What IR text leaves unsaid. The printer spells out whatever differs from this, so it need not know every operation.
#ifndef TINCTURE_IR_TEXT_INFERENCE_H_
#define TINCTURE_IR_TEXT_INFERENCE_H_

#include <span>

#include "ir/module.h"

namespace tincture::ir::text {

// The type of an instruction, with the address space if it is a pointer.
struct FullType {
  TypeId type;
  Space space = Space::kValue;
  bool operator==(const FullType&) const = default;
};

FullType InferResult(const Module& module, Op op, std::span<const ValueId> args, uint32_t imm);

// The type that a number without a suffix takes as an operand. In `args`, such numbers are "none".
TypeId InferOperand(const Module& module, Op op, std::span<const ValueId> args, uint32_t position);

// What `type(args)` stands for: Zero, Composite, Convert or Construct.
Op InferConstructor(const Module& module, TypeId type, std::span<const ValueId> args);

// Where a member goes if it follows `previous` without a gap of its own.
uint32_t InferOffset(const Types& types, const Member& previous, TypeId type);

}  // namespace tincture::ir::text

#endif  // TINCTURE_IR_TEXT_INFERENCE_H_
