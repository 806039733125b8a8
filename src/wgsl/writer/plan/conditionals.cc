// Spells an If that only picks a variable's value as `&&`, `||` or `select`. Each arm is one store of that variable.
// An empty arm leaves it the value of the header: a store just before the If.
#include <algorithm>

#include "ir/analysis/effects.h"
#include "wgsl/writer/plan/schedule.h"

namespace tincture::wgsl {
namespace {

// How far before an If the reader may put the header.
constexpr size_t kHeaderWindow = 8;

}  // namespace

// Finds `x = a` before `if c { ...; x = b }`, with no side effect and no load of `x` in between. The expression would
// move `a` to the If, and might skip it.
ValueId Scheduler::FindHeader(const Inst& branch) const {
  const auto then_insts = module_.Insts(Module::FirstBlock(branch));
  const auto else_insts = module_.Insts(module_.SecondBlock(branch));
  if (then_insts.empty() == else_insts.empty()) return {};
  const Inst& last = module_[then_insts.empty() ? else_insts.back() : then_insts.back()];
  if (last.op != Op::Store || module_[last.first()].op != Op::Local) return {};
  for (size_t back = 1; back <= std::min(pending_.size(), kHeaderWindow); ++back) {
    const ValueId value = pending_[pending_.size() - back];
    const Inst& inst = module_[value];
    if ((inst.op == Op::Store ? plan_.BlockOfStore(value) : inst.block) != block_) break;
    if (inst.op == Op::Store && inst.first() == last.first()) {
      const ValueId kept = plan_.Stored(value);
      return IsSmallAndPrivate(kept) && (!plan_[kept].inlined || CanMove(kept)) ? value : ValueId{};
    }
    if (HasSideEffect(inst) || (inst.op == Op::Load && module_.Root(inst.first()) == last.first())) break;
  }
  return {};
}

// The block's only statement, if that stores a whole Local.
ValueId Scheduler::OnlyStore(BlockId block) const {
  if (plan_.blocks[block].count != 1) return {};
  const ValueId value = plan_.Statements(block)[0];
  const bool fits = module_[value].op == Op::Store && module_[module_.Arg(value, 0)].op == Op::Local;
  return fits && !plan_[value].has_effect() ? value : ValueId{};
}

bool Scheduler::IsSmallAndPrivate(ValueId value) const {
  const ValuePlan& plan = plan_[value];
  return plan.cost <= kMaxSpeculatedCost && (plan.reads & (kShared | kControl)) == 0;
}

// For a boolean that one arm makes a constant.
std::optional<Conditional> Scheduler::AsLogical(ValueId condition, ValueId if_true, ValueId if_false) const {
  const Inst& on_true = module_[if_true];
  const Inst& on_false = module_[if_false];
  if (on_true.op != Op::Constant && on_false.op != Op::Constant) return std::nullopt;
  if (on_true.op == on_false.op && on_true.imm != on_false.imm) {
    return Conditional{Op::Not, on_true.imm != 0, ir::kBool, {condition}};
  }
  const bool false_is_known = on_false.op == Op::Constant;
  const bool known = (false_is_known ? on_false.imm : on_true.imm) != 0;
  bool negated = known == false_is_known;
  if (negated && plan_[condition].inlined && plan_.OpOf(condition) == Op::Not && !plan_.IsNegated(condition)) {
    negated = false;
    condition = plan_.FirstOperand(condition);
  }
  return Conditional{known ? Op::Or : Op::And, negated, ir::kBool, {condition, false_is_known ? if_true : if_false}};
}

// Spells `x = a; x = x && b;` as `x = a && b;`.
void Scheduler::ExtendChain(Conditional& logical, ValueId local) {
  if (pending_.size() < 2) return;
  const ValueId load = pending_[pending_.size() - 1];
  const ValueId store = pending_[pending_.size() - 2];
  const auto is = [&](ValueId value, Op op) { return module_[value].op == op && module_[value].first() == local; };
  if (load != logical.operands[0] || !is(load, Op::Load) || !is(store, Op::Store)) return;
  if (module_[load].block != block_ || plan_.BlockOfStore(store) != block_) return;
  const ValueId first = plan_.Stored(store);
  if (!plan_[load].inlined || plan_[load].uses != 1 || plan_[first].cost > kMaxInlinedCost) return;
  if ((plan_[logical.operands[1]].reads & MemoryOf(module_, plan_, local)) != 0) return;
  logical.operands[0] = first;
  plan_[store].inlined = true;
  Variable& variable = plan_.VariableOf(local);
  variable.accesses -= 2;
  --variable.stores;
  variable.touches -= 2;
}

// For an If whose arms each give one variable its value, or leave it that of the header. The store of one arm is then
// printed in its place.
bool Scheduler::SpellAsExpression(ValueId branch, ValueId header) {
  const BlockId then_block = Module::FirstBlock(module_[branch]);
  const BlockId else_block = module_.SecondBlock(module_[branch]);
  const ValueId then_store = plan_.blocks[then_block].count == 0 ? header : OnlyStore(then_block);
  const ValueId else_store = plan_.blocks[else_block].count == 0 ? header : OnlyStore(else_block);
  if (!then_store || !else_store || then_store == else_store) return false;
  const ValueId local = module_[then_store].first();
  if (local != module_[else_store].first()) return false;
  const TypeId type = module_.TypeOf(local);
  const ValueId condition = plan_.Shown(module_[branch].first());
  const ValueId if_true = plan_.Stored(then_store);
  const ValueId if_false = plan_.Stored(else_store);

  // With the header gone, the other arm could no longer read it.
  const ValueId replacement = then_store == header ? if_false : if_true;
  if (header && (plan_[replacement].reads & MemoryOf(module_, plan_, local)) != 0) return false;

  std::optional<Conditional> conditional = type == ir::kBool ? AsLogical(condition, if_true, if_false) : std::nullopt;
  if (!conditional) {
    const bool written_as_if = keep_names_ && module_[local].name;
    const auto can_always_run = [&](ValueId store) {
      const ValueId value = plan_.Stored(store);
      return store == header || (IsSmallAndPrivate(value) && (plan_[value].traits & kGuarded) == 0);
    };
    if (written_as_if || !IsScalarOrVector(type) || !can_always_run(then_store) || !can_always_run(else_store) ||
        plan_[condition].has_effect()) {
      return false;
    }
    conditional = Conditional{Op::Select, false, type, {if_false, if_true, condition}};
  } else if (conditional->op != Op::Not && !header) {
    ExtendChain(*conditional, local);
  }

  plan_[branch].link = plan_.conditionals.Add(*conditional).index;
  DefineConditional(branch);
  plan_.blocks[then_block].vanished = plan_.blocks[else_block].vanished = true;
  if (header) plan_[header].inlined = true;

  Variable& variable = plan_.VariableOf(local);
  --variable.accesses;
  variable.stores -= 2;
  variable.touches -= 2;
  const ValueId store = else_store == header ? then_store : else_store;
  plan_[store].link = branch.index;
  ++now_;
  Store(store, branch);
  return true;
}

}  // namespace tincture::wgsl
