// Implements ir/clone.h.
#include "ir/clone.h"

#include <utility>

namespace tincture::ir {
namespace {

class Cloner {
 public:
  explicit Cloner(Builder& builder) : b_(builder), module_(builder.module()) {}

  FunctionId Run(FunctionId original) {
    Function function = module_.functions[original];
    for (ValueId& param : function.params) param = CloneValue(param);
    for (ValueId& local : function.locals) local = CloneValue(local);
    function.body = CloneBlock(function.body);
    return module_.functions.Add(std::move(function));
  }

 private:
  ValueId CloneValue(ValueId original) {
    Inst inst = module_[original];
    ValueList args = CopyOf(module_.Args(inst));
    for (ValueId& arg : args) {
      if (const ValueId copy{copies_.Find(arg.index)}) arg = copy;
    }
    module_.SetArgs(inst, args);
    if (HasBlocks(inst.op)) inst.imm = CloneBlocks(Module::FirstBlock(inst)).index;
    const ValueId copy = module_.insts.Add(inst);
    copies_[original.index] = copy.index;
    return copy;
  }

  BlockId CloneBlock(BlockId original) {
    const Block old = module_.blocks[original];
    const BlockId copy = b_.MakeBlock([&] {
      for (uint32_t i = 0; i < old.count; ++i) b_.Keep(CloneValue(module_.listed[old.first + i]));
    });
    Block& block = module_.blocks[copy];
    block.first_selector = old.first_selector;
    block.selector_count = old.selector_count;
    block.is_default = old.is_default;
    return copy;
  }

  BlockId CloneBlocks(BlockId original) {
    const BlockId first = CloneBlock(original);
    for (BlockId last = first; (original = module_.blocks[original].next);) {
      const BlockId next = CloneBlock(original);
      module_.blocks[std::exchange(last, next)].next = next;
    }
    return first;
  }

  Builder& b_;
  Module& module_;
  NumberMap copies_;
};

}  // namespace

FunctionId CloneFunction(Builder& builder, FunctionId function) { return Cloner(builder).Run(function); }

}  // namespace tincture::ir
