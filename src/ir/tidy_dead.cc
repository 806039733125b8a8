// Implements RemoveDeadCode. Uses follow definitions, so one backward sweep finds all that is dead. A local's stores
// die with its last load, unless that load comes before them in a loop.
#include <algorithm>
#include <vector>

#include "ir/tidy_passes.h"

namespace tincture::ir {
namespace {

class DeadCodeRemover {
 public:
  DeadCodeRemover(Module& module, Variables& variables)
      : module_(module), variables_(variables), used_(module.insts.size()) {}

  void Run(Function& function) {
    callees_ = &function.callees;
    function.callees.clear();
    Sweep(function.body);
    std::ranges::reverse(function.callees);
    std::erase_if(function.locals, [&](ValueId local) { return used_[local] == 0; });
  }

 private:
  // Packs what stays towards the end of the block's list.
  void Sweep(BlockId id) {
    Block& block = module_.blocks[id];
    const uint32_t end = block.first + block.count;
    uint32_t kept = end;
    for (uint32_t i = end; i-- > block.first;) {
      const ValueId value = module_.listed[i];
      const Inst& inst = module_[value];
      if (used_[value] == 0 && !(HasBlocks(inst.op) ? SweepBlocks(inst) : HasEffect(inst))) continue;
      if (inst.op == Op::Call) callees_->push_back(FunctionId{inst.imm});
      for (const ValueId arg : module_.Args(inst)) used_[arg] = 1;
      module_.listed[--kept] = value;
    }
    block.first = kept;
    block.count = end - kept;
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
      Sweep(block);
      needed |= module_.blocks[block].count != 0;
    }
    return needed;
  }

  // For an instruction whose result is unused.
  bool HasEffect(const Inst& inst) {
    if (inst.op != Op::Load && inst.op != Op::Store) return Info(inst.op).effect > Effect::Subgroup;
    if (inst.imm == kVolatile) return true;
    const ValueId root = module_.Root(module_.Arg(inst, 0));
    if (module_[root].op != Op::Local) return inst.op == Op::Store;
    uint32_t& reads = variables_[variables_.IndexOf(root)].reads;
    if (inst.op == Op::Store) return reads != 0;
    --reads;
    return false;
  }

  Module& module_;
  Variables& variables_;
  Table<ValueId, uint8_t> used_;
  std::vector<FunctionId>* callees_ = nullptr;
};

}  // namespace

void RemoveDeadCode(Module& module, std::span<const FunctionId> functions, Variables& variables) {
  DeadCodeRemover remover(module, variables);
  for (const FunctionId function : functions) remover.Run(module.functions[function]);
}

}  // namespace tincture::ir
