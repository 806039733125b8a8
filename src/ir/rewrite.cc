// Implements ir/rewrite.h.
#include "ir/rewrite.h"

namespace tincture::ir {

Rewriter::Rewriter(Builder& builder) : builder_(builder), replacement_(builder.module().pool, 0) {}

void Rewriter::Run(FunctionId function, Edit edit) {
  builder_.SetFunction(function);
  replacement_.resize(builder_.module().insts.size());
  Refill(builder_.module().functions[function].body, edit);
}

void Rewriter::Refill(BlockId block, Edit edit) {
  Module& module = builder_.module();
  const Block old = module.blocks[block];
  if (old.count == 0) return;
  builder_.Reopen(block);
  for (uint32_t i = 0; i < old.count; ++i) {
    const ValueId value = module.listed[old.first + i];
    Inst& inst = module[value];
    const uint32_t source = inst.source;
    module.ForEachSlot(inst, [&](ValueId& arg) {
      if (replacement_[arg]) arg = replacement_[arg];
    });
    if (HasBlocks(inst.op)) {
      for (BlockId inner = Module::FirstBlock(inst); inner; inner = module.blocks[inner].next) Refill(inner, edit);
    }
    builder_.SetSource(source);
    const ValueId result = edit(builder_, value);
    if (result == value) {
      builder_.Keep(value);
    } else {
      replacement_[value] = result;
    }
  }
  builder_.Close();
}

void Rewrite(Module& module, Rewriter::Edit edit) {
  Builder builder(module);
  Rewriter rewriter(builder);
  for (const FunctionId function : module.CalleesFirst()) rewriter.Run(function, edit);
}

}  // namespace tincture::ir
