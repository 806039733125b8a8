// The scheduler's walk over blocks and control flow.
#include <algorithm>
#include <utility>

#include "ir/nesting.h"
#include "wgsl/writer/plan/schedule.h"

namespace tincture::wgsl {
namespace {

constexpr uint32_t kMaxOrderedStores = 16;

}  // namespace

Scheduler::Scheduler(const Module& module, Plan& plan, bool keep_names)
    : module_(module), plan_(plan), placer_(module, plan), keep_names_(keep_names) {}

void Scheduler::Run(FunctionId function) {
  function_ = &plan_.functions[function];
  only_output_ = function_->entry_point != nullptr ? OnlyOutput(module_, *function_->entry_point) : ValueId{};
  local_output_ = plan_[only_output_].escapes ? ValueId{} : only_output_;
  if (local_output_) plan_[local_output_].link = plan_.variables.Add({.value = local_output_}).index;
  plan_.statements.clear();
  function_->first_loop = plan_.loops.size();
  const BlockId body = module_.functions[function].body;
  Open(body);
  if ((Fill(body, true) & ir::kCompletes) != 0) ReadOutput();
  Leave(body);
  Collect(body, 0);
  placer_.Declare(function);
  function_->reads &= kNonLocal;
  function_->writes &= kNonLocal;
}

void Scheduler::Open(BlockId block) {
  BlockPlan& plan = plan_.blocks[block];
  plan.parent = std::exchange(block_, block);
  plan.loop = loop_;
  plan.start = ++now_;
  plan.open = true;
  function_->too_deep |= nesting_ > ir::kMaxWgslNesting;
}

ir::Exits Scheduler::Fill(BlockId block, bool then_returns) {
  const uint32_t end = module_.blocks[block].first + module_.blocks[block].count;
  ir::Exits exits = ir::kCompletes;
  for (uint32_t position = module_.blocks[block].first; position < end && (exits & ir::kCompletes) != 0; ++position) {
    position = FillRun(position, end, then_returns);
    if (position == end) break;
    exits = (exits & ~ir::kCompletes) | Control(module_.listed[position], ReturnsAfter(position, end, then_returns));
  }
  plan_.blocks[block].completes = (exits & ir::kCompletes) != 0;
  return exits;
}

void Scheduler::Leave(BlockId block) {
  plan_.blocks[block].open = false;
  block_ = plan_.blocks[block].parent;
}

// No use of the block's values is left, so what is not inlined by now is a statement.
void Scheduler::Collect(BlockId block, size_t start) {
  BlockPlan& plan = plan_.blocks[block];
  plan.first = static_cast<uint32_t>(plan_.statements.size());
  for (const ValueId value : std::span(pending_.data() + start, pending_.size() - start)) {
    if (!plan_[value].inlined) plan_.statements.push_back(value);
  }
  plan.count = static_cast<uint32_t>(plan_.statements.size()) - plan.first;
  const std::span<const ValueId> statements = plan_.Statements(block);
  for (size_t i = 1; i < statements.size() && function_->loop_count != 0; ++i) {
    if (module_[statements[i]].op == Op::Loop) plan_.LoopOf(statements[i]).previous = statements[i - 1];
  }
  pending_.resize(start);
}

ir::Exits Scheduler::Nested(BlockId block, bool then_returns) {
  const size_t start = pending_.size();
  Open(block);
  const ir::Exits exits = Fill(block, then_returns);
  Leave(block);
  Collect(block, start);
  return exits;
}

bool Scheduler::ReturnsAfter(uint32_t position, uint32_t end, bool then_returns) const {
  if (position + 1 == end) return then_returns;
  const Inst& next = module_[module_.listed[position + 1]];
  return next.op == Op::Return && next.arg_count == 0;
}

// Whether one of the stores that start `rest` needs what this one overwrites.
bool Scheduler::IsReadByNextStores(const Inst& store, std::span<const ValueId> rest) const {
  Memory reads = 0;
  for (const ValueId value : rest.first(std::min<size_t>(rest.size(), kMaxOrderedStores - 1))) {
    if (module_[value].op != Op::Store) break;
    reads |= plan_[module_[value].second()].reads;
  }
  return reads != 0 && module_[store.first()].op == Op::Local && (reads & MemoryOf(module_, plan_, store.first())) != 0;
}

// The position of the first that no other needs to precede.
size_t Scheduler::FirstToStore(std::span<const ValueId> stores) const {
  const auto writes = [&](size_t i) { return MemoryOf(module_, plan_, module_[stores[i]].first()); };
  Memory written = 0;
  Memory needed = 0;
  size_t count = 0;
  for (; count < std::min<size_t>(stores.size(), kMaxOrderedStores) && (written & writes(count)) == 0; ++count) {
    written |= writes(count);
    needed |= plan_[module_[stores[count]].second()].reads & ~writes(count);
  }
  for (size_t i = 0; i < count; ++i) {
    if ((writes(i) & needed) == 0) return i;
  }
  return 0;
}

// Stores to different variables, as on an edge, may be printed in any order, and a good one saves a `let`. Schedules
// those that start `rest`, and gives their number.
uint32_t Scheduler::StoreInBestOrder(std::span<const ValueId> rest) {
  SmallVector<ValueId, kMaxOrderedStores> stores(module_.pool);
  for (const ValueId value : rest) {
    if (module_[value].op != Op::Store || module_[module_[value].first()].op != Op::Local) break;
    stores.push_back(value);
  }
  for (std::span<ValueId> left(stores); !left.empty(); left = left.subspan(1)) {
    for (size_t i = FirstToStore(left); i > 0; --i) std::swap(left[i], left[i - 1]);
    ++now_;
    Store(left[0], module_[left[0]].second());
  }
  return static_cast<uint32_t>(stores.size());
}

void Scheduler::ReadOutput() {
  if (local_output_) placer_.Touch(VariableAt(local_output_), block_, ++now_);
}

ir::Exits Scheduler::Control(ValueId value, bool then_returns) {
  const Inst& inst = module_[value];
  TakeCondition(inst);
  NoteWrite(kControl);
  ir::Exits exits = ir::kBreaks;
  if (inst.op == Op::If) {
    const ValueId header = FindHeader(inst);
    exits = Branch(value, then_returns);
    if (SpellAsExpression(value, header)) return exits;
  } else if (inst.op == Op::Switch) {
    exits = Branch(value, then_returns);
    plan_[value].has_break = (exits & ir::kBreaks) != 0;
    exits = ir::AfterBreaking(exits);
  } else if (inst.op == Op::Loop) {
    exits = Loop(value);
  } else if (inst.op == Op::Return || plan_[value].returns) {
    if (inst.arg_count == 0) ReadOutput();
    exits = ir::kReturns;
  } else if (inst.op != Op::Break) {
    exits = inst.op == Op::Continue ? ir::kContinues : ir::kBreaks | ir::kCompletes;
  }
  plan_[value].time = now_;
  pending_.push_back(value);
  return exits;
}

ir::Exits Scheduler::Branch(ValueId value, bool then_returns) {
  const Inst& inst = module_[value];
  ir::Exits exits = 0;
  nesting_ += NestingCost(inst.op);
  for (BlockId arm = Module::FirstBlock(inst); arm; arm = module_.blocks[arm].next) exits |= Nested(arm, then_returns);
  nesting_ -= NestingCost(inst.op);
  return exits;
}

ir::Exits Scheduler::Loop(ValueId value) {
  const BlockId body = Module::FirstBlock(module_[value]);
  const size_t start = pending_.size();
  const ValueId outer_loop = std::exchange(loop_, value);
  const Time outer_start = std::exchange(loop_start_, now_);
  plan_[value].link = plan_.loops.Add({.loop = value}).index;
  ++function_->loop_count;
  // What comes late in one round comes before all of the next.
  written_.fill(last_write_ = now_);
  // The loop may end only where the caller's condition holds, so a call must not become an operand of `select`.
  function_->reads |= kControl;
  nesting_ += NestingCost(Op::Loop);
  Open(body);
  ir::Exits exits = Fill(body, false);
  // The continuing block may use the body's values, but not its variables, whose declaration a `continue` could skip.
  Leave(body);
  ++now_;
  NoteWrite(kControl);
  ++nesting_;
  const ir::Exits late_exits = Nested(module_.SecondBlock(module_[value]), false);
  nesting_ -= NestingCost(Op::Loop) + 1;
  Collect(body, start);
  if ((exits & (ir::kCompletes | ir::kContinues)) != 0) exits |= late_exits;
  plan_[value].has_break = (exits & ir::kBreaks) != 0;
  plan_.LoopOf(value).has_continue = (exits & ir::kContinues) != 0;
  loop_ = outer_loop;
  loop_start_ = outer_start;
  return ir::kCompletes | (exits & ir::kReturns);
}

}  // namespace tincture::wgsl
