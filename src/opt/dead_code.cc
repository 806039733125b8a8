// Implements opt/dead_code.h. Uses follow definitions, so one backward sweep finds all that is dead.
#include "opt/dead_code.h"

#include <algorithm>
#include <array>

#include "ir/analysis/effects.h"
#include "ir/analysis/liveness.h"
#include "opt/flags.h"
#include "opt/vocabulary.h"

namespace tincture::opt {
namespace {

// How far before a store its own load is looked for.
constexpr size_t kRestoreWindow = 8;

class DeadCodeRemover {
 public:
  explicit DeadCodeRemover(Module& module)
      : module_(module),
        flags_(module),
        liveness_(module),
        used_(module.pool, module.insts.size()),
        has_effect_(module.pool, module.functions.size()) {}

  void Run(FunctionId id) {
    Function& function = module_.functions[id];
    function_ = id;
    function.callees.clear();
    liveness_.Begin(id);
    Sweep(function.body);
    liveness_.End();
    std::ranges::reverse(function.callees);
    const auto dead = std::ranges::remove_if(function.locals, [&](ValueId local) { return !used_[local]; });
    function.locals.erase(dead.begin(), dead.end());
  }

  bool IsUsed(ValueId value) const { return used_[value]; }

 private:
  // Packs what stays towards the end of the block's list.
  void Sweep(BlockId id) {
    const std::span<ValueId> insts = module_.Insts(id);
    const std::span<bool> used(&used_[ValueId{}], used_.size());
    size_t kept = insts.size();
    for (size_t i = insts.size(); i-- > 0;) {
      const ValueId value = insts[i];
      Inst& inst = module_[value];
      const bool is_used = used[value.index];
      if (Info(inst.op).effect == Effect::Pure ? !is_used : !StepOverIfNeeded(inst, is_used, insts.first(i))) continue;
      module_.ForEachSlot(inst, [&](ValueId arg) { used[arg.index] = true; });
      insts[--kept] = value;
    }
    module_.blocks[id].first += static_cast<uint32_t>(kept);
    module_.blocks[id].count -= static_cast<uint32_t>(kept);
  }

  // `before` is what precedes the instruction in its block.
  bool StepOverIfNeeded(const Inst& inst, bool is_used, std::span<const ValueId> before) {
    if (!is_used && !HasSideEffect(inst)) return false;
    if (HasBlocks(inst.op)) return SweepBlocks(inst, before);
    if (inst.op == Op::Call) {
      if (!is_used && !has_effect_[FunctionId{inst.imm}]) return false;
      module_.functions[function_].callees.push_back(FunctionId{inst.imm});
    } else if (inst.op == Op::Store && module_[inst.first()].space == Space::kFunction && IsNeedless(inst, before)) {
      return false;
    }
    if (!has_effect_[function_]) has_effect_[function_] = IsSeenByCaller(inst);
    liveness_.StepOver(inst);
    return true;
  }

  bool IsSeenByCaller(const Inst& inst) const {
    if (inst.op == Op::Store) return inst.imm != 0 || module_[module_.Root(inst.first())].op != Op::Local;
    if (inst.op == Op::Call) return has_effect_[FunctionId{inst.imm}];
    return HasSideEffect(inst) && Info(inst.op).effect != Effect::Control;
  }

  bool SweepBlocks(const Inst& inst, std::span<const ValueId> before) {
    bool is_needed = inst.op == Op::Loop;
    has_effect_[function_] |= is_needed;  // A loop may be there to wait.
    std::array<ir::Liveness::Set, 2> live_in_arms;
    liveness_.StepThrough(inst, [&](BlockId block) {
      Sweep(block);
      is_needed |= module_.blocks[block].count != 0;
      live_in_arms[block == Module::FirstBlock(inst) ? 0 : 1] = liveness_.live();
    });
    if (inst.op == Op::If) flags_.Settle(before, inst, liveness_, live_in_arms);
    return is_needed;
  }

  bool IsNeedless(const Inst& store, std::span<const ValueId> before) const {
    return store.imm == 0 && (!liveness_.IsLive(module_.Root(store.first())) || Restores(store, before));
  }

  // Whether it stores what was loaded from the same pointer, with only stores to other variables in between.
  bool Restores(const Inst& store, std::span<const ValueId> before) const {
    const Inst& load = module_[store.second()];
    if (load.op != Op::Load || load.first() != store.first()) return false;
    for (size_t back = 1; back <= std::min(before.size(), kRestoreWindow); ++back) {
      const ValueId value = before[before.size() - back];
      if (value == store.second()) return true;
      const Inst& inst = module_[value];
      const bool is_elsewhere = inst.op == Op::Store && module_.Root(inst.first()) != module_.Root(store.first());
      if (HasSideEffect(inst) && !is_elsewhere) break;
    }
    return false;
  }

  Module& module_;
  FlagSettler flags_;  // It adds values, so it comes before the tables.
  ir::Liveness liveness_;
  Table<ValueId, bool> used_;
  Table<FunctionId, bool> has_effect_;  // Besides its result.
  FunctionId function_;
};

}  // namespace

void RemoveDeadCode(Module& module) {
  DeadCodeRemover remover(module);
  for (const FunctionId function : module.CalleesFirst()) remover.Run(function);
  for (ir::Global& global : module.globals) global.may_be_used = remover.IsUsed(global.value);
}

}  // namespace tincture::opt
