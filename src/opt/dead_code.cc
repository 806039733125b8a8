// Implements RemoveDeadCode. Uses follow definitions, so one backward sweep finds all that is dead. A local's stores
// die with its last load, unless that load comes before them in a loop.
#include <algorithm>
#include <vector>

#include "opt/passes.h"

namespace tincture::ir {
namespace {

class DeadCodeRemover {
 public:
  DeadCodeRemover(Module& module, Variables& variables)
      : module_(module), variables_(variables), used_(module.insts.size()) {}

  void Run(Function& function) {
    function_ = &function;
    function.callees.clear();
    Sweep(function.body);
    std::ranges::reverse(function.callees);
    const auto is_dead = [&](ValueId local) { return !used_[local]; };
    function.locals.resize(function.locals.size() - std::ranges::remove_if(function.locals, is_dead).size());
  }

  bool IsUsed(ValueId value) const { return used_[value]; }

 private:
  // Packs what stays towards the end of the block's list.
  void Sweep(BlockId id) {
    Block& block = module_.blocks[id];
    const std::span<ValueId> insts = module_.Insts(id);
    auto& table = module_.insts;
    auto& used = used_;
    size_t kept = insts.size();
    for (size_t i = insts.size(); i-- > 0;) {
      const ValueId value = insts[i];
      Inst& inst = table[value];
      if (!used[value] && !(HasBlocks(inst.op) ? SweepBlocks(inst) : HasEffect(inst))) continue;
      if (inst.op == Op::Call) function_->callees.push_back(FunctionId{inst.imm});
      module_.ForEachSlot(inst, [&](ValueId arg) { used[arg] = true; });
      insts[--kept] = value;
    }
    block.first += static_cast<uint32_t>(kept);
    block.count -= static_cast<uint32_t>(kept);
  }

  // Returns whether the instruction is still needed.
  bool SweepBlocks(const Inst& inst) {
    if (inst.op == Op::Loop) {
      Sweep(module_.SecondBlock(inst));
      Sweep(Module::FirstBlock(inst));
      return true;
    }
    bool needed = false;
    for (BlockId block = Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
      if (module_.blocks[block].count != 0) Sweep(block);
      needed |= module_.blocks[block].count != 0;
    }
    return needed;
  }

  // For an instruction whose result is unused.
  bool HasEffect(const Inst& inst) {
    if (inst.op != Op::Load && inst.op != Op::Store) return Info(inst.op).effect > Effect::Subgroup;
    if (inst.imm == kVolatile) return true;
    const ValueId root = module_.Root(inst.first());
    if (module_[root].op != Op::Local) return inst.op == Op::Store;
    uint32_t& reads = variables_[variables_.IndexOf(root)].reads;
    if (inst.op == Op::Store) return reads != 0;
    --reads;
    return false;
  }

  Module& module_;
  Variables& variables_;
  Table<ValueId, bool> used_;
  Function* function_ = nullptr;
};

}  // namespace

void RemoveDeadCode(Module& module, std::span<const FunctionId> functions, Variables& variables) {
  DeadCodeRemover remover(module, variables);
  for (const FunctionId function : functions) remover.Run(module.functions[function]);
  for (Global& global : module.globals) global.may_be_used = remover.IsUsed(global.value);
}

}  // namespace tincture::ir
