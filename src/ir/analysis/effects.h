// What an instruction does besides giving its result, and so whether it may be dropped or run needlessly.
#ifndef TINCTURE_IR_ANALYSIS_EFFECTS_H_
#define TINCTURE_IR_ANALYSIS_EFFECTS_H_

#include <cstdint>
#include <optional>

#include "ir/exits.h"
#include "ir/module.h"

namespace tincture::ir {

// Whether it must run though nothing uses its result.
inline bool HasSideEffect(const Inst& inst) {
  return Info(inst.op).effect > Effect::Subgroup || (inst.op == Op::Load && (inst.imm & kVolatile) != 0);
}

// Which part a Member or Index selects, or kUnknownPart if that is not a constant in range.
inline constexpr uint32_t kUnknownPart = UINT32_MAX;
inline uint32_t ConstantPart(const Module& module, const Inst& step) {
  if (step.op == Op::Member) return step.imm;
  const Inst& index = module[step.second()];
  const bool in_range = index.imm < module.types[module.TypeOf(step.first())].count;
  return index.op == Op::Constant && in_range ? index.imm : kUnknownPart;
}

// Whether it may run where the shader would have skipped it: it has no effect, cannot be out of bounds, and touches no
// buffer, texture or workgroup memory. This says nothing of its operands.
inline bool CanSpeculate(const Module& module, const Inst& inst) {
  if (inst.op == Op::Index) return ConstantPart(module, inst) != kUnknownPart;
  if (inst.op != Op::Load) {
    const OpInfo& info = Info(inst.op);
    return info.effect == Effect::Pure && info.signature != Signature::Texture && info.signature != Signature::Image;
  }
  const Space space = module[inst.first()].space;
  const bool is_own = space == Space::kFunction || space == Space::kPrivate || space == Space::kInput ||
                      space == Space::kOutput || space == Space::kImmediate;
  return is_own && inst.imm == 0;
}

// The ways in which control can leave a block. It sweeps the block.
Exits ExitsOf(const Module& module, BlockId block);

// The position in a block of an If whose first arm only breaks, if nothing before it has an effect past `most`.
std::optional<uint32_t> FindLeadingBreak(const Module& module, BlockId block, Effect most);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_ANALYSIS_EFFECTS_H_
