// Implements lower/memory/joined_fences.h.
#include "lower/memory/joined_fences.h"

#include <algorithm>

#include "ir/analysis/reach.h"
#include "lower/memory/accesses.h"

namespace tincture::lower {
namespace {

class PollFinder {
 public:
  explicit PollFinder(const ir::Module& module)
      : module_(module),
        reads_flag_(FindFunctionsWith(module, [&](const ir::Inst& inst) { return ReadsFlag(inst); })) {}

  bool Find() const {
    return std::ranges::any_of(module_.CalleesFirst(),
                               [&](ir::FunctionId function) { return Polls(module_.functions[function].body, false); });
  }

 private:
  bool ReadsFlag(const ir::Inst& inst) const {
    const bool is_marked = inst.op == ir::Op::Load && (inst.imm & (ir::kVolatile | ir::kCoherent)) != 0;
    return (is_marked || IsAtomic(inst.op)) && SharedAccessOf(module_, inst).reads;
  }

  bool Polls(ir::BlockId block, bool in_loop) const {
    for (const ir::ValueId value : module_.Insts(block)) {
      const ir::Inst& inst = module_[value];
      if (in_loop && (inst.op == ir::Op::Call ? reads_flag_[ir::FunctionId{inst.imm}] : ReadsFlag(inst))) return true;
      if (!HasBlocks(inst.op)) continue;
      for (ir::BlockId inner = ir::Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
        if (Polls(inner, in_loop || inst.op == ir::Op::Loop)) return true;
      }
    }
    return false;
  }

  const ir::Module& module_;
  Table<ir::FunctionId, bool> reads_flag_;
};

}  // namespace

JoinedFences::JoinedFences(const ir::Module& module)
    : module_(module), may_poll_(module.MayHave(ir::Op::SubgroupBarrier) && PollFinder(module).Find()) {
  if (!module.MayHave(ir::Op::Fence) || !module.MayHave(ir::Op::ControlBarrier, ir::Op::SubgroupBarrier)) return;
  for (const ir::FunctionId function : module.CalleesFirst()) Join(module.functions[function].body, {});
}

bool JoinedFences::Separates(const ir::Inst& inst) const {
  return inst.op == ir::Op::Call || Info(inst.op).effect == ir::Effect::Control || SharedAccessOf(module_, inst);
}

void JoinedFences::Pair(ir::ValueId fence, ir::ValueId barrier) {
  if (module_[fence].op != ir::Op::Fence || !barrier || BarrierOf(fence)) return;
  const bool is_narrow = ir::MemoryOrder::Unpack(module_[fence].imm).scope == ir::Scope::kSubgroup;
  if (is_narrow || !may_poll_ || module_[barrier].op == ir::Op::ControlBarrier) barriers_[fence.index] = barrier.index;
}

// The barrier at hand once `value` is passed. A workgroup's serves more fences than a subgroup's.
ir::ValueId JoinedFences::Nearest(ir::ValueId barrier, ir::ValueId value) const {
  const ir::Op op = module_[value].op;
  return op == ir::Op::ControlBarrier || (op == ir::Op::SubgroupBarrier && !barrier) ? value : barrier;
}

// Takes the barrier that is next at the end of the block, and gives the one that is next at its start.
ir::ValueId JoinedFences::Join(ir::BlockId block, ir::ValueId next_barrier) {
  const std::span<const ir::ValueId> insts = module_.Insts(block);
  ir::ValueId last_barrier;
  for (const ir::ValueId value : insts) {
    const ir::Inst& inst = module_[value];
    Pair(value, last_barrier);
    last_barrier = Nearest(last_barrier, value);
    if (last_barrier && Separates(inst)) last_barrier = {};
  }
  for (size_t i = insts.size(); i-- > 0;) {
    const ir::Inst& inst = module_[insts[i]];
    Pair(insts[i], next_barrier);
    next_barrier = Nearest(next_barrier, insts[i]);
    if (HasBlocks(inst.op)) {
      const ir::ValueId after = inst.op == ir::Op::Loop ? ir::ValueId{} : next_barrier;
      for (ir::BlockId inner = ir::Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
        if (Join(inner, after) != next_barrier) next_barrier = {};
      }
    } else if (next_barrier && Separates(inst)) {
      next_barrier = {};
    }
  }
  return next_barrier;
}

}  // namespace tincture::lower
