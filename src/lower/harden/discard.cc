// Gives Discard its WGSL meaning without asking the device for demotion. A native host's device has what the input
// used, so there nothing changes.
//
// Before: an invocation runs on after a Discard, as a helper.
// After:  every Discard kills, and is the last thing that its entry point does. Unless that was so already, a flag
//         stands for the earlier ones: the invocation runs on, so that its neighbours keep their derivatives, but it
//         writes nothing that the host can see.
#include <ranges>

#include "ir/analysis/reach.h"
#include "ir/entry_edits.h"
#include "ir/rewrite.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"

namespace tincture::lower {
namespace harden {
namespace {

using ir::Op;
using ir::ValueId;

// `is_last` says that nothing runs after the end of the block.
bool OutlivesDiscard(const ir::Module& module, ir::BlockId block, bool is_entry, bool is_last) {
  for (const ValueId value : std::views::reverse(module.Insts(block))) {
    const ir::Inst& inst = module[value];
    if (inst.op == Op::Discard && !is_last) return true;
    for (ir::BlockId inner = HasBlocks(inst.op) ? ir::Module::FirstBlock(inst) : ir::BlockId{}; inner;
         inner = module.blocks[inner].next) {
      if (OutlivesDiscard(module, inner, is_entry, is_last && inst.op != Op::Loop)) return true;
    }
    is_last = inst.op == Op::Return && is_entry;
  }
  return false;
}

bool OutlivesDiscard(const ir::Module& module) {
  Table<ir::FunctionId, bool> is_entry(module.functions.size());
  for (const ir::EntryPoint& entry : module.entry_points) is_entry[entry.function] = true;
  return std::ranges::any_of(module.CalleesFirst(), [&](ir::FunctionId id) {
    return OutlivesDiscard(module, module.functions[id].body, is_entry[id], is_entry[id]);
  });
}

class Demoter {
 public:
  explicit Demoter(ir::Module& module)
      : module_(module),
        b(module),
        flag_(b.AddGlobal(ir::Space::kPrivate, ir::kBool, module.AddName("tint_discarded"))) {}

  void Run() {
    const Table<ir::FunctionId, ir::Stages> stages = FindStages(module_);
    ir::Rewriter rewriter(b);
    for (const ir::FunctionId function : module_.CalleesFirst()) {
      if ((stages[function] & StageBit(ir::Stage::kFragment)) != 0)
        rewriter.Run(function, [&](ir::Builder&, ValueId value) { return Edit(value); });
    }
    for (const ir::EntryPoint& entry : module_.entry_points) {
      if (entry.stage != ir::Stage::kFragment) continue;
      AtExits(b, entry, [&] {
        const ValueId condition = b.Load(flag_);
        b.If(condition, b.MakeBlock([&] { b.Emit(Op::Discard, {}, {}, ir::kKills); }));
      });
    }
  }

 private:
  ValueId Edit(ValueId value) {
    const ir::Inst inst = module_[value];
    if (inst.op == Op::Discard) {
      b.Store(flag_, b.Bool(true));
      return {};
    }
    if (inst.op == Op::Member && module_[inst.first()].op == Op::Construct &&
        weak_results_.Find(inst.first().index) != 0) {
      const ir::Inst pair = module_[inst.first()];
      return inst.imm == 0 ? pair.first() : b.Emit(Op::Equal, {pair.first(), pair.second()});
    }
    const bool writes = inst.op == Op::Store || (IsAtomic(inst.op) && inst.op != Op::AtomicLoad);
    if (inst.op != Op::TextureStore && !(writes && module_[module_.Arg(inst, 0)].space == ir::Space::kStorage))
      return value;
    const ValueId runs = b.Not(b.Load(flag_));
    if (inst.op != Op::AtomicCompareExchange && inst.op != Op::AtomicCompareExchangeWeak) return KeepIf(b, value, runs);

    // An exchange that is skipped claims success, or a loop that retries it would never end.
    const ValueId comparator = module_.Arg(inst, 1);
    module_[value].op = Op::AtomicCompareExchange;
    module_[value].type = module_.TypeOf(comparator);
    module_.contents.Add(Op::AtomicCompareExchange);
    const ValueId old = KeepIf(b, value, runs, comparator);
    if (inst.op == Op::AtomicCompareExchange) return old;
    // A weak one's result cannot be stored. This pair stands in for it until its Members are replaced.
    const ValueId pair = b.Emit(Op::Construct, VectorOf(b.TypeOf(old), 2), {old, comparator});
    weak_results_[pair.index] = 1;
    return pair;
  }

  ir::Module& module_;
  ir::Builder b;
  ValueId flag_;
  NumberMap weak_results_;
};

}  // namespace
}  // namespace harden

void EmulateDemotion(ir::Module& module, const Options& options) {
  if (!module.MayHave(ir::Op::Discard) || options.spirv_interface == SpirvInterface::kNative) return;
  if (harden::OutlivesDiscard(module)) return harden::Demoter(module).Run();
  for (ir::Inst& inst : module.insts) {
    if (inst.op == ir::Op::Discard) inst.imm = ir::kKills;
  }
}

}  // namespace tincture::lower
