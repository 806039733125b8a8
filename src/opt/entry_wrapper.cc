// Implements opt/entry_wrapper.h.
#include "opt/entry_wrapper.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/analysis/effects.h"
#include "ir/rewrite.h"
#include "opt/vocabulary.h"

namespace tincture::opt {
namespace {

// The wrapper's instructions after the call are copied to each return.
constexpr size_t kMaxCopiedInsts = 512;

// glslang calls it "@main(...", DXC "src.main", and translators from other languages "main_inner" or the like.
bool IsNamedAsWrapped(std::string_view callee, std::string_view entry_point) {
  if (callee.empty() || callee.starts_with('@') || callee.starts_with("src.")) return true;
  return callee.starts_with(entry_point) && callee.find('(') == std::string_view::npos;
}

// The one call in a body that otherwise only moves data, or "none".
ValueId FindWrappedCall(const Module& module, const ir::EntryPoint& entry_point) {
  if (module.functions[entry_point.function].callees.empty()) return {};
  ValueId call;
  for (const ValueId value : module.Insts(module.functions[entry_point.function].body)) {
    const Op op = module[value].op;
    if (HasBlocks(op) || (op == Op::Call && std::exchange(call, value))) return {};
  }
  const Function& callee = module.functions[FunctionId{module[call].imm}];
  return call && IsNamedAsWrapped(module.Text(callee.name), module.Text(entry_point.name)) ? call : ValueId{};
}

class Inliner {
 public:
  explicit Inliner(Module& module)
      : module_(module),
        b_(module),
        rewriter_(b_),
        replacements_(module.pool, module.insts.size()),
        callers_(module.pool, module.functions.size()) {
    for (const Function& function : module.functions) {
      for (const FunctionId callee : function.callees) ++callers_[callee];
    }
  }

  void Run(FunctionId wrapper_id, ValueId call) {
    const FunctionId callee_id{module_[call].imm};
    Function& wrapper = module_.functions[wrapper_id];
    Function& callee = module_.functions[callee_id];
    const std::span<const ValueId> insts = module_.Insts(wrapper.body);
    const auto position = std::ranges::find(insts, call);
    const PoolVector<ValueId> head(insts.begin(), position, module_.pool);
    tail_.assign(position + 1, insts.end());
    if (!tail_.empty() && module_[tail_.back()].op == Op::Return) tail_.pop_back();
    if (callers_[callee_id] != 1 || !CanCopyTail(CountEarlyReturns(callee.body))) return;

    for (uint32_t i = 0; i < callee.params.size(); ++i) replacements_[callee.params[i]] = module_.Arg(call, i);
    rewriter_.Run(callee_id, [&](Builder& /*builder*/, ValueId value) {
      ReplaceOperands(value);
      if (module_[value].op == Op::Return) LeaveThroughTail(value, call);
      return value;
    });
    b_.Reopen(wrapper.body);
    for (const ValueId value : head) b_.Keep(value);
    for (const ValueId value : module_.Insts(callee.body)) b_.Keep(value);
    if ((ExitsOf(module_, callee.body) & kCompletes) != 0) CopyTail();
    b_.Close();

    for (const ValueId local : wrapper.locals) module_[local].name = {};
    wrapper.locals.insert(wrapper.locals.end(), callee.locals.begin(), callee.locals.end());
    wrapper.callees = std::move(callee.callees);
    callee = {};
  }

 private:
  size_t CountEarlyReturns(BlockId body) const {
    size_t count = 0;
    ForEachInst(module_, body, [&](ValueId value) {
      if (module_[value].op == Op::Return && module_[value].block != body) ++count;
    });
    return count;
  }

  // Invocations that return in different places meet again after the call, but never in the copies.
  bool CanCopyTail(size_t early_returns) const {
    const auto is_collective = [&](ValueId value) {
      const Effect effect = Info(module_[value].op).effect;
      return effect == Effect::Derivative || effect == Effect::Subgroup || effect == Effect::Barrier;
    };
    return early_returns == 0 ||
           (early_returns * tail_.size() <= kMaxCopiedInsts && std::ranges::none_of(tail_, is_collective));
  }

  void ReplaceOperands(ValueId user) {
    for (ValueId& arg : module_.Args(module_[user])) {
      if (replacements_[arg]) arg = replacements_[arg];
    }
  }

  void LeaveThroughTail(ValueId exit, ValueId call) {
    if (module_[exit].arg_count != 0) replacements_[call] = module_.Arg(exit, 0);
    module_.SetArgs(module_[exit], {});
    // A discarded fragment has no outputs.
    if (b_.Pending().empty() || module_[b_.Pending().back()].op != Op::Discard) CopyTail();
  }

  void CopyTail() {
    for (const ValueId original : tail_) {
      Inst inst = module_[original];
      if (inst.has_long_list()) module_.SetArgs(inst, CopyOf(module_.Args(inst)));
      const ValueId copy = module_.insts.Add(inst);
      ReplaceOperands(copy);
      replacements_[original] = copy;
      b_.Keep(copy);
    }
  }

  Module& module_;
  Builder b_;
  ir::Rewriter rewriter_;
  Table<ValueId, ValueId> replacements_;
  Table<FunctionId, uint32_t> callers_;
  PoolVector<ValueId> tail_{module_.pool};
};

}  // namespace

void InlineWrappedEntryPoints(Module& module) {
  const auto is_wrapper = [&](const ir::EntryPoint& entry_point) {
    return FindWrappedCall(module, entry_point) != ValueId{};
  };
  if (std::ranges::none_of(module.entry_points, is_wrapper)) return;
  Inliner inliner(module);
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (const ValueId call = FindWrappedCall(module, entry_point)) inliner.Run(entry_point.function, call);
  }
}

}  // namespace tincture::opt
