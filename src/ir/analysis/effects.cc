// Implements ir/analysis/effects.h.
#include "ir/analysis/effects.h"

#include <algorithm>

namespace tincture::ir {

Exits ExitsOf(const Module& module, BlockId block) {
  Exits exits = kCompletes;
  for (const ValueId value : module.Insts(block)) {
    const Inst& inst = module[value];
    Exits own = 0;
    if (HasBlocks(inst.op)) {
      for (BlockId arm = Module::FirstBlock(inst); arm; arm = module.blocks[arm].next) own |= ExitsOf(module, arm);
      if (inst.op == Op::Switch) own = AfterBreaking(own);
      if (inst.op == Op::Loop) own = kCompletes | (own & kReturns);
    } else if (inst.op == Op::Return) {
      own = kReturns;
    } else if (IsJump(inst.op)) {
      own = inst.op == Op::Break ? kBreaks : kContinues;
    } else {
      continue;
    }
    exits = (exits & ~kCompletes) | own;
  }
  return exits;
}

std::optional<uint32_t> FindLeadingBreak(const Module& module, BlockId block, Effect most) {
  const std::span<const ValueId> values = module.Insts(block);
  const auto test = std::ranges::find_if(values, [&](ValueId each) { return Info(module[each].op).effect > most; });
  if (test == values.end() || module[*test].op != Op::If) return std::nullopt;
  const std::span<const ValueId> arm = module.Insts(Module::FirstBlock(module[*test]));
  if (arm.size() != 1 || module[arm[0]].op != Op::Break) return std::nullopt;
  return static_cast<uint32_t>(test - values.begin());
}

}  // namespace tincture::ir
