// The two sweeps that most passes are made of.
#ifndef TINCTURE_IR_REWRITE_H_
#define TINCTURE_IR_REWRITE_H_

#include "absl/functional/function_ref.h"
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
  using Edit = absl::FunctionRef<ValueId(Builder&, ValueId)>;

  explicit Rewriter(Builder& builder);

  void Run(FunctionId function, Edit edit);

 private:
  void Refill(BlockId block, Edit edit);

  Builder& builder_;
  Table<ValueId, ValueId> replacement_;
};

// Rewrites every function that entry points reach, but not the helpers that `edit` makes.
void Rewrite(Module& module, Rewriter::Edit edit);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_REWRITE_H_
