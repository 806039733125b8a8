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

// Finds `x = a` before `if c { ...; x = b }`, with no side effect and no load of `x` in between. Collapse would move
// `a` to the If, and might skip it.
ValueId Scheduler::FindHeader(const Inst& branch) const {
  const auto then_insts = module_.Insts(Module::FirstBlock(branch));
  const auto else_insts = module_.Insts(module_.SecondBlock(branch));
  if (then_insts.empty() == else_insts.empty()) return {};
  const Inst& last = module_[then_insts.empty() ? else_insts.back() : then_insts.back()];
  if (last.op != Op::Store || module_[last.first()].op != Op::Local) return {};
  for (size_t back = 1; back <= std::min(pending_.size(), kHeaderWindow); ++back) {
    const ValueId value = pending_[pending_.size() - back];
    const Inst& inst = module_[value];
    if (inst.block != block_) break;
    if (inst.op == Op::Store && inst.first() == last.first()) {
      const ValueId kept = inst.second();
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

void Scheduler::Become(ValueId value, Op op, TypeId type, std::initializer_list<ValueId> args) {
  Inst& inst = module_[value];
  inst.op = op;
  inst.type = type;
  module_.SetArgs(inst, args);
}

bool Scheduler::BecomeLogical(ValueId branch, ValueId if_true, ValueId if_false) {
  const Inst& on_true = module_[if_true];
  const Inst& on_false = module_[if_false];
  ValueId condition = module_.Arg(branch, 0);
  if (on_true.type != ir::kBool || (on_true.op != Op::Constant && on_false.op != Op::Constant)) return false;
  ValuePlan& plan = plan_[branch];
  if (on_true.op == on_false.op && on_true.imm != on_false.imm) {
    plan.negated = on_true.imm != 0;
    Become(branch, Op::Not, ir::kBool, {condition});
    return true;
  }
  const bool false_is_known = on_false.op == Op::Constant;
  const bool known = (false_is_known ? on_false.imm : on_true.imm) != 0;
  plan.negated = known == false_is_known;
  plan.short_circuit = true;
  if (plan.negated && plan_[condition].inlined && module_[condition].op == Op::Not && !plan_[condition].negated) {
    plan.negated = false;
    condition = module_.Arg(condition, 0);
  }
  Become(branch, known ? Op::Or : Op::And, ir::kBool, {condition, false_is_known ? if_true : if_false});
  return true;
}

// Turns `x = a; x = x && b;` into `x = a && b;`.
void Scheduler::ExtendChain(ValueId logical, ValueId local) {
  if (pending_.size() < 2) return;
  const ValueId load = pending_[pending_.size() - 1];
  const ValueId store = pending_[pending_.size() - 2];
  const auto is = [&](ValueId value, Op op) {
    return module_[value].op == op && module_.Arg(value, 0) == local && module_[value].block == block_;
  };
  if (load != module_.Arg(logical, 0) || !is(load, Op::Load) || !is(store, Op::Store)) return;
  const ValueId first = module_.Arg(store, 1);
  const ValuePlan& second = plan_[module_.Arg(logical, 1)];
  if (!plan_[load].inlined || plan_[load].uses != 1 || plan_[first].cost > kMaxInlinedCost) return;
  if ((second.reads & MemoryOf(module_, plan_, local)) != 0) return;
  module_.Args(module_[logical])[0] = first;
  plan_[store].inlined = true;
  Variable& variable = plan_.VariableOf(local);
  variable.accesses -= 2;
  --variable.stores;
  variable.touches -= 2;
}

// Turns an If whose arms each give one variable its value, or leave it that of the header, into a value and a Store.
bool Scheduler::Collapse(ValueId branch, ValueId header) {
  const BlockId then_block = Module::FirstBlock(module_[branch]);
  const BlockId else_block = module_.SecondBlock(module_[branch]);
  const ValueId then_store = plan_.blocks[then_block].count == 0 ? header : OnlyStore(then_block);
  const ValueId else_store = plan_.blocks[else_block].count == 0 ? header : OnlyStore(else_block);
  if (!then_store || !else_store || then_store == else_store) return false;
  const ValueId local = module_.Arg(then_store, 0);
  if (local != module_.Arg(else_store, 0)) return false;
  const ValueId if_true = module_.Arg(then_store, 1);
  const ValueId if_false = module_.Arg(else_store, 1);

  // With the header gone, the other arm could no longer read it.
  const ValueId replacement = then_store == header ? if_false : if_true;
  if (header && (plan_[replacement].reads & MemoryOf(module_, plan_, local)) != 0) return false;

  if (!BecomeLogical(branch, if_true, if_false)) {
    const ValueId condition = module_.Arg(branch, 0);
    const bool written_as_if = keep_names_ && module_[local].name;
    const auto can_always_run = [&](ValueId store) {
      const ValueId value = module_.Arg(store, 1);
      return store == header || (IsSmallAndPrivate(value) && (plan_[value].traits & kGuarded) == 0);
    };
    if (written_as_if || !IsScalarOrVector(module_.TypeOf(local)) || !can_always_run(then_store) ||
        !can_always_run(else_store) || plan_[condition].has_effect()) {
      return false;
    }
    Become(branch, Op::Select, module_.TypeOf(local), {if_false, if_true, condition});
  }

  if (plan_[branch].short_circuit && !header) ExtendChain(branch, local);

  DefineCollapsed(branch);
  plan_.blocks[then_block].vanished = plan_.blocks[else_block].vanished = true;
  if (header) plan_[header].inlined = true;

  Variable& variable = plan_.VariableOf(local);
  --variable.accesses;
  variable.stores -= 2;
  variable.touches -= 2;
  const ValueId store = else_store == header ? then_store : else_store;
  module_.Args(module_[store])[1] = branch;
  module_[store].block = block_;
  ++now_;
  Store(store);
  return true;
}

}  // namespace tincture::wgsl
