// Implements lower/control/scopes.h. One sweep loads each value where it is out of scope, and a second adds the stores.
#include "lower/control/scopes.h"

#include <utility>

#include "ir/analysis/use_counts.h"
#include "ir/rewrite.h"

namespace tincture::lower {
namespace {

class ScopeRestorer {
 public:
  explicit ScopeRestorer(ir::Builder& builder)
      : b_(builder),
        module_(builder.module()),
        rewriter_(builder),
        is_open_(module_.pool, module_.blocks.size()),
        variables_(module_.pool, module_.insts.size()) {}

  void Run(ir::FunctionId function) {
    b_.SetFunction(function);
    AddLoads(module_.functions[function].body);
    rewriter_.Run(function, [&](ir::Builder&, ir::ValueId value) {
      if (IsAdded(value) || !variables_[value]) return value;
      b_.Keep(value);
      b_.Store(variables_[value], value);
      return ir::ValueId{};
    });
  }

 private:
  bool IsAdded(ir::ValueId value) const { return value.index >= variables_.size(); }

  // Leaves the block marked as open, since a loop's continuing block sees its body.
  void AddLoads(ir::BlockId block) {
    const ir::Block old = module_.blocks[block];
    is_open_[block] = true;
    b_.Reopen(block);
    for (uint32_t i = 0; i < old.count; ++i) {
      const ir::ValueId value = module_.listed[old.first + i];
      b_.SetSource(module_[value].source);
      for (uint32_t k = 0; k < module_[value].arg_count; ++k) {
        const ir::ValueId operand = InScope(module_.Arg(value, k));
        module_.Args(module_[value])[k] = operand;
      }
      if (HasBlocks(module_[value].op)) {
        const ir::BlockId first = ir::Module::FirstBlock(module_[value]);
        for (ir::BlockId inner = first; inner; inner = module_.blocks[inner].next) {
          AddLoads(inner);
          is_open_[inner] = inner == first && module_[value].op == ir::Op::Loop;
        }
        is_open_[first] = false;
      }
      b_.Keep(value);
    }
    b_.Close();
  }

  // It recurses along a pointer, which is as long as types are deep.
  ir::ValueId InScope(ir::ValueId value) {
    const ir::Inst inst = module_[value];
    if (IsLeaf(inst.op) || is_open_[inst.block]) return value;
    if (IsPointer(inst.space)) {
      const ir::ValueId base = InScope(inst.first());
      return inst.op == ir::Op::Member ? b_.Part(base, inst.imm) : b_.Index(base, InScope(inst.second()));
    }
    // The index of a pointer that is made anew may be a load that this sweep has given it.
    if (IsAdded(value)) return b_.Load(inst.first());
    if (!variables_[value]) variables_[value] = b_.Local(inst.type, std::exchange(module_[value].name, {}));
    return b_.Load(variables_[value]);
  }

  ir::Builder& b_;
  ir::Module& module_;
  ir::Rewriter rewriter_;
  Table<ir::BlockId, bool> is_open_;
  Table<ir::ValueId, ir::ValueId> variables_;  // By value that was there before: what carries it.
};

}  // namespace

void RestoreScopes(ir::Builder& builder, std::span<const ir::FunctionId> functions) {
  ScopeRestorer restorer(builder);
  for (const ir::FunctionId function : functions) restorer.Run(function);
}

}  // namespace tincture::lower
