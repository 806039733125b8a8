// Implements lower/memory/joined_fences.h.
#include "lower/memory/joined_fences.h"

#include "lower/memory/accesses.h"

namespace tincture::lower {

JoinedFences::JoinedFences(const ir::Module& module) : module_(module) {
  if (!module.MayHave(ir::Op::Fence) || !module.MayHave(ir::Op::ControlBarrier)) return;
  for (const ir::FunctionId function : module.CalleesFirst()) Join(module.functions[function].body, {});
}

bool JoinedFences::Separates(const ir::Inst& inst) const {
  return inst.op == ir::Op::Call || Info(inst.op).effect == ir::Effect::Control || SharedAccessOf(module_, inst);
}

// Takes the barrier that is next at the end of the block, and gives the one that is next at its start.
ir::ValueId JoinedFences::Join(ir::BlockId block, ir::ValueId next_barrier) {
  const std::span<const ir::ValueId> insts = module_.Insts(block);
  ir::ValueId last_barrier;
  for (const ir::ValueId value : insts) {
    const ir::Inst& inst = module_[value];
    if (inst.op == ir::Op::Fence && last_barrier) barriers_[value.index] = last_barrier.index;
    if (inst.op == ir::Op::ControlBarrier) last_barrier = value;
    if (Separates(inst)) last_barrier = {};
  }
  for (size_t i = insts.size(); i-- > 0;) {
    const ir::Inst& inst = module_[insts[i]];
    if (inst.op == ir::Op::Fence && next_barrier && !BarrierOf(insts[i])) barriers_[insts[i].index] = next_barrier.index;
    if (inst.op == ir::Op::ControlBarrier) next_barrier = insts[i];
    if (HasBlocks(inst.op)) {
      const ir::ValueId after = inst.op == ir::Op::Loop ? ir::ValueId{} : next_barrier;
      for (ir::BlockId inner = ir::Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
        if (Join(inner, after) != next_barrier) next_barrier = {};
      }
    } else if (Separates(inst)) {
      next_barrier = {};
    }
  }
  return next_barrier;
}

}  // namespace tincture::lower
