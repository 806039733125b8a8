// Implements ir/analysis/effects.h.
#include "ir/analysis/effects.h"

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

}  // namespace tincture::ir
