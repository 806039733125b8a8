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
    function.body = CloneFrom(function.body);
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
    if (HasBlocks(inst.op)) inst.imm = CloneFrom(Module::FirstBlock(inst)).index;
    const ValueId copy = module_.insts.Add(inst);
    copies_[original.index] = copy.index;
    return copy;
  }

  BlockId CloneFrom(BlockId first) {
    return CloneBlocks(b_, first, [&](BlockId original) {
      const Block old = module_.blocks[original];
      for (uint32_t i = 0; i < old.count; ++i) b_.Keep(CloneValue(module_.listed[old.first + i]));
    });
  }

  Builder& b_;
  Module& module_;
  NumberMap copies_;
};

}  // namespace

FunctionId CloneFunction(Builder& builder, FunctionId function) { return Cloner(builder).Run(function); }

BlockId CloneBlocks(Builder& builder, BlockId first, absl::FunctionRef<void(BlockId)> fill) {
  auto& blocks = builder.module().blocks;
  BlockId first_copy;
  BlockId last_copy;
  for (BlockId original = first; original; original = blocks[original].next) {
    const BlockId copy = builder.MakeBlock([&] { fill(original); });
    blocks[copy].first_selector = blocks[original].first_selector;
    blocks[copy].selector_count = blocks[original].selector_count;
    blocks[copy].is_default = blocks[original].is_default;
    (last_copy ? blocks[last_copy].next : first_copy) = copy;
    last_copy = copy;
  }
  return first_copy;
}

}  // namespace tincture::ir
