// Finds the loops that can be printed as `while` or `for`, and moves their statements into the header.
#include <algorithm>

#include "wgsl/writer/plan/plan.h"

namespace tincture::wgsl {
namespace {

// How many stores may follow a counter's at the end of a body.
constexpr size_t kUpdateWindow = 8;

class LoopShaper {
 public:
  LoopShaper(const Module& module, Plan& plan, LoopPlan& loop)
      : module_(module), plan_(plan), loop_(loop), body_(Module::FirstBlock(module[loop.loop])) {}

  void Run();

 private:
  bool OnlyBreaks(BlockId block) const;
  bool IsVisibleInHeader(ValueId value) const;
  bool Steps(ValueId store) const;
  ValueId FindUpdateInBody(ValueId condition) const;
  ValueId FindInit(ValueId update) const;

  const Module& module_;
  Plan& plan_;
  LoopPlan& loop_;
  BlockId body_;
};

bool LoopShaper::OnlyBreaks(BlockId block) const {
  return plan_.blocks[block].count == 1 && module_[plan_.Statements(block)[0]].op == Op::Break;
}

// Whether an expression names only what is declared before the loop.
bool LoopShaper::IsVisibleInHeader(ValueId value) const {
  value = plan_.Shown(value);
  const Inst& inst = module_[value];
  const Time start = plan_.blocks[body_].start;
  if (inst.op == Op::Local) return plan_.blocks[plan_.VariableOf(value).block].start < start;
  if (inst.space == Space::kOutput) return false;  // It may be printed as a variable of this function.
  if (IsLeaf(inst.op)) return true;
  if (inst.op == Op::Store) return IsVisibleInHeader(inst.first()) && IsVisibleInHeader(plan_.Stored(value));
  if (!plan_[value].inlined) return plan_[value].time < start;
  return std::ranges::all_of(inst.op == Op::If ? plan_.ConditionalOf(value).Operands() : module_.Args(inst),
                             [&](ValueId arg) { return IsVisibleInHeader(arg); });
}

// Whether it is `x = x op y`.
bool LoopShaper::Steps(ValueId store) const {
  const ValueId stored = plan_.Stored(store);
  if (!plan_[stored].inlined || Info(plan_.OpOf(stored)).form <= ir::Form::Unary) return false;
  const ValueId left = plan_.FirstOperand(stored);
  return module_[left].op == Op::Load && module_.Arg(left, 0) == module_.Arg(store, 0);
}

// A step of a variable that the condition reads, which is last or can change places with all that follows.
ValueId LoopShaper::FindUpdateInBody(ValueId condition) const {
  const auto statements = plan_.Statements(body_);
  Memory later_reads = 0;
  Memory later_writes = 0;
  for (size_t back = 1; back < statements.size() && back <= kUpdateWindow; ++back) {
    const ValueId store = statements[statements.size() - back];
    const ValuePlan& plan = plan_[store];
    if (module_[store].op != Op::Store || plan.returns || plan.has_effect()) break;
    const ValueId pointer = module_.Arg(store, 0);
    const Memory writes = MemoryOf(module_, plan_, module_.Root(pointer));
    const bool commutes = (writes & (later_reads | later_writes)) == 0 && (plan.reads & later_writes) == 0;
    if (commutes && module_[pointer].op == Op::Local && (plan_[condition].reads & writes) != 0 && Steps(store)) {
      return store;
    }
    later_reads |= plan.reads;
    later_writes |= writes;
  }
  return {};
}

// The declaration of the updated variable, if only the loop uses it.
ValueId LoopShaper::FindInit(ValueId update) const {
  const ValueId counter = module_.Arg(update, 0);
  if (module_[counter].op != Op::Local) return {};
  const Variable& variable = plan_.VariableOf(counter);
  const ValueId init = variable.first_store;
  if (!plan_[init].declares || variable.block != plan_.blocks[body_].parent) return {};
  if (variable.last_time > plan_[loop_.loop].time || variable.second_time < plan_.blocks[body_].start) return {};
  const ValueId initial = plan_.Stored(init);
  return init == loop_.previous || !plan_[initial].inlined || plan_[initial].constant ? init : ValueId{};
}

void LoopShaper::Run() {
  if (plan_.blocks[body_].count == 0) return;
  const ValueId test = plan_.Statements(body_)[0];
  const Inst& branch = module_[test];
  if (branch.op != Op::If || OnlyBreaks(Module::FirstBlock(branch)) == OnlyBreaks(module_.SecondBlock(branch))) return;
  const ValueId condition = plan_.Shown(branch.first());
  if (!IsVisibleInHeader(condition)) return;

  const auto continuing = plan_.Statements(module_.SecondBlock(module_[loop_.loop]));
  ValueId update;
  if (!continuing.empty()) {
    update = continuing[0];
    if (continuing.size() > 1 || module_[update].op != Op::Store || !IsVisibleInHeader(update)) return;
  } else if (!loop_.has_continue) {
    update = FindUpdateInBody(condition);
    if (update && !(IsVisibleInHeader(update) && FindInit(update))) update = {};
  }
  loop_.test = test;
  loop_.test_negated = OnlyBreaks(Module::FirstBlock(branch));
  if (!update) return;
  loop_.update = update;
  plan_[update].inlined = true;
  loop_.init = FindInit(update);
  if (!loop_.init) return;
  plan_[loop_.init].inlined = true;
  plan_.VariableOf(module_.Arg(update, 0)).is_counter = true;
}

}  // namespace

void ShapeLoops(const Module& module, FunctionId function, Plan& plan) {
  const FunctionPlan& range = plan.functions[function];
  for (uint32_t i = 0; i < range.loop_count; ++i) {
    LoopShaper(module, plan, plan.loops[LoopId{range.first_loop + i}]).Run();
  }
}

}  // namespace tincture::wgsl
