// The two sweeps that most passes are made of.
#ifndef TINCTURE_IR_REWRITE_H_
#define TINCTURE_IR_REWRITE_H_

#include "ir/builder.h"
#include "ir/module.h"

namespace tincture::ir {

// Calls `visit(ValueId)` for every instruction under a block, in order, an If, Loop or Switch before its contents.
template <class Visit>
void ForEachInst(const Module& module, BlockId block, Visit&& visit) {
  for (const ValueId value : module.Insts(block)) {
    visit(value);
    if (!HasBlocks(module[value].op)) continue;
    for (BlockId inner = Module::FirstBlock(module[value]); inner; inner = module.blocks[inner].next) {
      ForEachInst(module, inner, visit);
    }
  }
}

// Refills blocks. `edit(Builder&, ValueId)` sees each instruction, after its contents and with its operands already
// replaced. It may emit instructions, which come first, and it returns the same value to keep the instruction,
// another value to stand for it from then on, or "none" to list it no more.
class Rewriter {
 public:
  explicit Rewriter(Builder& builder) : builder_(builder), replacement_(builder.module().insts.size()) {}

  template <class Edit>
  void Run(FunctionId function, Edit&& edit) {
    builder_.SetFunction(function);
    replacement_.resize(builder_.module().insts.size());
    Refill(builder_.module().functions[function].body, edit);
  }

 private:
  template <class Edit>
  void Refill(BlockId block, Edit& edit) {
    Module& module = builder_.module();
    const Block old = module.blocks[block];
    builder_.Reopen(block);
    for (uint32_t i = 0; i < old.count; ++i) {
      const ValueId value = module.listed[old.first + i];
      module.ForEachSlot(module[value], [&](ValueId& arg) {
        if (replacement_[arg]) arg = replacement_[arg];
      });
      if (HasBlocks(module[value].op)) {
        for (BlockId inner = Module::FirstBlock(module[value]); inner; inner = module.blocks[inner].next) {
          Refill(inner, edit);
        }
      }
      builder_.SetSource(module[value].source);
      const ValueId result = edit(builder_, value);
      if (result == value) {
        builder_.Keep(value);
      } else {
        replacement_[value] = result;
      }
    }
    builder_.Close();
  }

  Builder& builder_;
  Table<ValueId, ValueId> replacement_;
};

// Rewrites every function that entry points reach, but not the helpers that `edit` makes.
template <class Edit>
void Rewrite(Module& module, Edit&& edit) {
  Builder builder(module);
  Rewriter rewriter(builder);
  for (const FunctionId function : module.CalleesFirst()) rewriter.Run(function, edit);
}

}  // namespace tincture::ir

#endif  // TINCTURE_IR_REWRITE_H_
