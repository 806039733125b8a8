// Implements ir/analysis/likeness.h.
#include "ir/analysis/likeness.h"

namespace tincture::ir {

void Likeness::AddFunction(const Function& function, absl::FunctionRef<void(ValueId)> add_outer) {
  AddName(function.name);
  Add(function.result.index, function.params.size(), function.locals.size());
  for (const ValueId param : function.params) AddInst(param, add_outer);
  for (const ValueId local : function.locals) AddInst(local, add_outer);
  AddBlock(function.body, add_outer);
}

void Likeness::AddBlock(BlockId block, absl::FunctionRef<void(ValueId)> add_outer) {
  Add(module_.blocks[block].count, module_.blocks[block].is_default, module_.Selectors(block).size());
  for (const uint32_t selector : module_.Selectors(block)) Add(selector);
  for (const ValueId value : module_.Insts(block)) AddInst(value, add_outer);
}

void Likeness::AddInst(ValueId value, absl::FunctionRef<void(ValueId)> add_outer) {
  const Inst& inst = module_[value];
  numbers_[value.index] = ++last_number_;
  Add(inst.op, inst.space, inst.type.index, inst.arg_count, HasBlocks(inst.op) ? 0 : inst.imm);
  for (const ValueId arg : module_.Args(inst)) {
    const uint32_t number = numbers_.Find(arg.index);
    Add(number);
    if (number == 0) add_outer(arg);
  }
  if (!HasBlocks(inst.op)) return;
  for (BlockId block = Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
    Add(1);
    AddBlock(block, add_outer);
  }
  Add(0);
}

}  // namespace tincture::ir
