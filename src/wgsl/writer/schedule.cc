// Implements wgsl/writer/schedule.h.
#include "wgsl/writer/schedule.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "wgsl/writer/constants.h"

namespace tincture::wgsl {
namespace {

// In tokens. Longer expressions are hard to read, and this also keeps their depth within what compilers accept.
constexpr uint32_t kMaxInlinedCost = 80;
// `select` evaluates both sides.
constexpr uint32_t kMaxSpeculatedCost = 24;
constexpr uint32_t kMaxOrderedStores = 16;

// About the number of tokens that each operation adds to those of its operands.
constexpr std::array<uint8_t, ir::kOps.size()> kOwnCosts = [] {
  std::array<uint8_t, ir::kOps.size()> costs{};
  for (size_t op = 0; op < costs.size(); ++op) costs[op] = ir::kOps[op].form > ir::Form::Call ? 2 : 4;
  for (const Op op : {Op::Member, Op::Index, Op::Swizzle}) costs[static_cast<size_t>(op)] = 2;
  for (const Op op : {Op::Convert, Op::Construct, Op::Negate, Op::Complement, Op::Not})
    costs[static_cast<size_t>(op)] = 3;
  costs[static_cast<size_t>(Op::Load)] = 0;
  return costs;
}();

constexpr std::array<bool, ir::kOps.size()> kIsAlwaysCheap = [] {
  std::array<bool, ir::kOps.size()> cheap{};
  for (const Op op : {Op::Member, Op::Index, Op::Swizzle, Op::Not, Op::Negate}) cheap[static_cast<size_t>(op)] = true;
  return cheap;
}();

bool IsCheap(const Inst& inst) {
  if (inst.op != Op::Convert && inst.op != Op::Construct) {
    return kIsAlwaysCheap[static_cast<size_t>(inst.op)];
  }
  return inst.op == Op::Convert ? IsInteger(inst.type) : inst.arg_count == 1 && IsVector(inst.type);
}

// All ones or zero. Choices that processors guess badly are made with these, since compilers would branch.
template <class Number>
constexpr Number MaskOf(bool condition) {
  return static_cast<Number>(Number{0} - static_cast<Number>(condition));
}

// Whether repeating it takes about as few tokens as naming it, or spares a copy of an array.
bool IsWorthRepeating(const Module& module, const Inst& inst, uint32_t cost, uint32_t uses) {
  if (uses == 0) return false;
  return cost <= 3 || uint64_t{cost - 1} * (uses - 1) <= 6 || module.types[inst.type].kind == ir::TypeKind::kArray;
}

}  // namespace

Scheduler::Scheduler(Module& module, Plan& plan, bool keep_names)
    : module_(module), plan_(plan), placer_(module, plan), keep_names_(keep_names) {
  pending_.reserve(module.listed.size());
  plan.statements.reserve(module.listed.size());
}

void Scheduler::Run(FunctionId function) {
  function_ = &plan_.functions[function];
  local_output_ = function_->entry_point != nullptr ? OnlyOutput(module_, *function_->entry_point) : ValueId{};
  if (plan_[local_output_].escapes) local_output_ = {};
  if (local_output_) {
    plan_[local_output_].link = plan_.variables.Add({}).index;
    plan_.VariableOf(local_output_).value = local_output_;
  }
  plan_.statements.clear();
  const BlockId body = module_.functions[function].body;
  Open(body);
  Fill(body);
  if (plan_.blocks[body].completes) ReadOutput();
  Leave(body);
  Collect(body, 0);
  placer_.Declare();
  function_->reads &= kNonLocal;
  function_->writes &= kNonLocal;
}

void Scheduler::Open(BlockId block) {
  BlockPlan& plan = plan_.blocks[block];
  plan.parent = std::exchange(block_, block);
  plan.outside_loops = loop_start_ == 0 ? block : plan_.blocks[plan.parent].outside_loops;
  plan.start = ++now_;
  plan.open = true;
}

void Scheduler::Fill(BlockId block) {
  const uint32_t end = module_.blocks[block].first + module_.blocks[block].count;
  for (uint32_t position = module_.blocks[block].first; position < end; ++position) {
    position = FillRun(position, end);
    if (position < end) Control(module_.listed[position]);
  }
}

void Scheduler::Leave(BlockId block) {
  plan_.blocks[block].open = false;
  block_ = plan_.blocks[block].parent;
}

// No use of the block's values is left, so what is not inlined by now is a statement.
void Scheduler::Collect(BlockId block, size_t start) {
  BlockPlan& plan = plan_.blocks[block];
  plan.first = static_cast<uint32_t>(plan_.statements.size());
  for (const ValueId value : std::span(pending_).subspan(start)) {
    if (!plan_[value].inlined) plan_.statements.push_back(value);
  }
  const std::span<const ValueId> statements = std::span(plan_.statements).subspan(plan.first);
  const auto count = static_cast<uint32_t>(statements.size());
  for (uint32_t i = 1; i < count && function_->loop_count != 0; ++i) {
    if (module_[statements[i]].op == Op::Loop) plan_.LoopOf(statements[i]).previous = statements[i - 1];
  }
  plan.count = count;
  pending_.resize(start);
}

void Scheduler::Nested(BlockId block) {
  const size_t start = pending_.size();
  Open(block);
  Fill(block);
  Leave(block);
  Collect(block, start);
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

// The stores on an edge come in no useful order. One that no other needs to precede goes first, which saves a `let`.
void Scheduler::OrderStores(uint32_t position, uint32_t end) {
  std::array<Memory, kMaxOrderedStores> writes;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::array<Memory, kMaxOrderedStores> reads;   // NOLINT(cppcoreguidelines-pro-type-member-init)
  Memory written = 0;
  uint32_t count = 0;
  for (; count < kMaxOrderedStores && position + count < end; ++count) {
    const Inst& inst = module_[module_.listed[position + count]];
    if (inst.op != Op::Store || module_[inst.first()].op != Op::Local) break;
    writes[count] = MemoryOf(module_, plan_, inst.first());
    if ((written & writes[count]) != 0) break;
    written |= writes[count];
    reads[count] = plan_[inst.second()].reads & ~writes[count];
  }
  Memory needed = 0;
  for (uint32_t i = 0; i < count; ++i) needed |= reads[i];
  for (uint32_t i = 0; i < count; ++i) {
    if ((writes[i] & needed) != 0) continue;
    const auto first = module_.listed.begin() + position;
    for (; i > 0; --i) std::swap(first[i], first[i - 1]);
    return;
  }
}

bool Scheduler::CanMove(ValueId value) const {
  const ValuePlan& plan = plan_[value];
  if (plan.time < loop_start_ && plan.costly() && !plan.constant) return false;
  for (Memory rest = plan.reads; rest != 0; rest &= rest - 1) {
    const int bit = std::countr_zero(rest);
    if (written_[bit] > plan.time || (plan.has_effect() && read_[bit] > plan.time)) return false;
  }
  return true;
}

// Evaluates it where it is defined. A pointer has no `let`, so its indices get them.
void Scheduler::Pin(ValueId value) {
  ValuePlan& plan = plan_[value];
  if (!plan.inlined) return;
  plan.reads = 0;
  plan.traits &= kLooksConstant;
  if (IsPointer(module_[value].space)) {
    for (const ValueId operand : module_.Args(module_[value])) Pin(operand);
    return;
  }
  plan.inlined = plan.constant = false;
  plan.cost = 1;
}

void Scheduler::Include(const ValuePlan& operand, Operands& operands) {
  operands.reads |= operand.reads;
  operands.cost += operand.cost;
  operands.traits |= operand.traits;
}

Scheduler::Operands Scheduler::TakeOperands(Inst& inst) {
  Operands operands;
  module_.ForEachSlot(inst, [&](ValueId& operand) {
    const ValuePlan* plan = &plan_[operand];
    if (plan->forwarded) {
      operand = ValueId{plan->link};
      plan = &plan_[operand];
    }
    // Whatever starts a block counts as a write, so a value that is newer than the last is in no other block.
    const Time threshold = last_write_ & MaskOf<Time>(plan->inlined);
    if (!(plan->time >= threshold && !plan->has_effect()) && !CanMove(operand)) Pin(operand);
    Include(*plan, operands);
  });
  return operands;
}

bool Scheduler::AreAllConstant(const Inst& inst) const {
  return std::ranges::all_of(module_.Args(inst), [&](ValueId operand) { return plan_[operand].constant; });
}

void Scheduler::Define(ValueId value, const Inst& inst, Operands operands) {
  ValuePlan& plan = plan_[value];
  const uint32_t cost = operands.cost + kOwnCosts[static_cast<size_t>(inst.op)];
  plan.time = now_;
  if (!IsPointer(inst.space)) {
    pending_.push_back(value);
    const bool is_repeated =
        plan.uses != 1 && ((operands.traits & kCostly) != 0 || !IsWorthRepeating(module_, inst, cost, plan.uses));
    if (is_repeated || cost > kMaxInlinedCost || (!(!inst.name) && keep_names_)) {
      plan.cost = 1;
      plan.constant = false;
      return;
    }
  }
  plan.inlined = true;
  plan.reads = operands.reads;
  plan.cost = static_cast<uint8_t>(std::min(cost, 255U));
  plan.traits |= operands.traits & (kCostly | kHasEffect);
}

// For an instruction with an operand that looks constant. Returns whether it has become a Constant itself.
bool Scheduler::WeighConstants(ValueId value) {
  const Inst& inst = module_[value];
  ValuePlan& plan = plan_[value];
  const bool all_look_constant =
      std::ranges::all_of(module_.Args(inst), [&](ValueId operand) { return plan_[operand].looks_constant(); });
  const bool all_constant = all_look_constant && AreAllConstant(inst);
  if (all_constant && !inst.name && FoldInteger(module_, value)) {
    plan.cost = 1;
    plan.constant = true;
    plan.traits = kLooksConstant;
    return true;
  }
  plan.hidden = OperandsToHide(module_, plan_, inst, all_constant) & 15U;
  plan.constant = all_constant && plan.hidden == 0;
  plan.minds_constants = all_constant || plan.hidden != 0;
  if (plan.constant || (all_look_constant && IsCheap(inst) && plan.hidden == 0)) plan.traits = kLooksConstant;
  return false;
}

void Scheduler::Pure(ValueId value, Inst& inst) {
  // A pointer may be compared with another and printed once for both, so it holds no effect.
  if (inst.op == Op::Index && IsPointer(inst.space)) {
    const ValueId source = plan_[inst.second()].forwarded ? ValueId{plan_[inst.second()].link} : inst.second();
    if (plan_[source].has_effect()) Pin(source);
  }
  Operands operands = TakeOperands(inst);
  // One constant operand among others matters to few operations.
  if ((operands.traits & kLooksConstant) != 0 &&
      (inst.has_long_list() || ChecksEachOperand(inst.op) ||
       (plan_[inst.first()].looks_constant() && plan_[inst.last()].looks_constant()))) {
    if (WeighConstants(value)) return;
    if (plan_[value].hidden != 0) operands.traits |= kCostly;
  }
  if (!(inst.op != Op::And && inst.op != Op::Or) && inst.type == ir::kBool) {
    plan_[value].short_circuit = (plan_[inst.second()].reads & kControl) == 0;
  }
  operands.traits |= IsCheap(inst) ? 0 : kCostly;
  Define(value, inst, operands);
}

void Scheduler::NoteRead(Memory memory) {
  function_->reads |= memory;
  for (; memory != 0; memory &= memory - 1) read_[std::countr_zero(memory)] = now_;
}

void Scheduler::NoteWrite(Memory memory) {
  if (memory != 0) last_write_ = now_;
  for (; memory != 0; memory &= memory - 1) written_[std::countr_zero(memory)] = now_;
}

VariableId Scheduler::VariableAt(ValueId root) const {
  return module_[root].op == Op::Local || root == local_output_ ? VariableId{plan_[root].link} : VariableId{};
}

void Scheduler::Load(ValueId value) {
  Inst& inst = module_[value];
  if (Forward(value)) return;
  Operands operands = TakeOperands(inst);
  const ValueId root = module_.Root(inst.first());
  const Memory memory = MemoryOf(module_, plan_, root);
  if (const VariableId variable = VariableAt(root)) placer_.Read(variable, block_, now_);
  NoteRead(memory);
  operands.reads |= memory;
  if ((memory & kShared) != 0) operands.traits |= kCostly;
  if ((inst.imm & ir::kVolatile) != 0 && (memory & kShared) != 0) {
    operands.traits |= kHasEffect;
    operands.reads |= kShared | kControl;
    function_->writes |= kShared;
    NoteWrite(kShared);
  }
  Define(value, inst, operands);
}

// Does away with a nameless variable that is stored once and loaded once.
bool Scheduler::Forward(ValueId load) {
  const ValueId local = module_[load].first();
  if (module_[local].op != Op::Local || plan_[load].uses != 1) return false;
  Variable& variable = plan_.VariableOf(local);
  if (variable.loads != 1 || variable.stores != 1 || !variable.first_store) return false;
  if (!plan_.blocks[module_[variable.first_store].block].open) return false;
  if (keep_names_ && (module_[local].name || module_[load].name)) return false;
  const ValueId stored = module_.Arg(variable.first_store, 1);
  if (plan_[stored].cost > kMaxInlinedCost) return false;
  plan_[variable.first_store].inlined = true;
  variable.touches = 0;
  plan_[load].forwarded = true;
  plan_[load].link = stored.index;
  return true;
}

void Scheduler::Store(ValueId value) {
  Inst& inst = module_[value];
  const Operands operands = TakeOperands(inst);
  const ValueId pointer = inst.first();
  const ValueId root = module_.Root(pointer);
  const Memory memory = MemoryOf(module_, plan_, root);
  if (const VariableId variable = VariableAt(root)) {
    placer_.Write(variable, block_, now_, pointer == root ? value : ValueId{});
  }
  function_->writes |= memory;
  NoteWrite(memory);
  ValuePlan& plan = plan_[value];
  plan.reads = operands.reads;
  plan.traits = operands.traits & kHasEffect;
  plan.time = now_;
  pending_.push_back(value);
}

void Scheduler::Call(ValueId value) {
  Inst& inst = module_[value];
  const FunctionPlan& callee = plan_.functions[FunctionId{inst.imm}];
  Operands operands = TakeOperands(inst);
  Memory writes = callee.writes;
  for (const ValueId arg : module_.Args(inst)) {
    if (!IsPointer(module_[arg].space)) continue;
    const ValueId root = module_.Root(arg);
    writes |= MemoryOf(module_, plan_, root);
    if (const VariableId variable = VariableAt(root)) placer_.Read(variable, block_, now_);
  }
  NoteRead(callee.reads);
  NoteWrite(writes);
  function_->writes |= writes;
  operands.reads |= callee.reads | writes | (writes != 0 ? kControl : 0);
  operands.traits |= writes != 0 ? kCostly | kHasEffect : kCostly;
  operands.cost += kMaxSpeculatedCost / 2;
  Define(value, inst, operands);
}

void Scheduler::Builtin(ValueId value) {
  Inst& inst = module_[value];
  const ir::Effect effect = Info(inst.op).effect;
  Operands operands = TakeOperands(inst);
  operands.traits |= kCostly;
  if (effect >= ir::Effect::Write) {
    const Memory writes = kShared | (effect == ir::Effect::Barrier || inst.op == Op::Discard ? kControl : 0);
    function_->writes |= writes;
    NoteWrite(writes);
    if (inst.op == Op::Fence) return;
    operands.reads |= kShared | kControl;
    operands.traits |= kHasEffect;
  } else {
    Memory reads = kControl;
    if (effect == ir::Effect::Read) {
      reads = module_.types[module_.TypeOf(module_.Arg(inst, 0))].texture.access == ir::Access::kRead ? 0 : kTextures;
    }
    NoteRead(reads);
    operands.reads |= reads;
    if (effect == ir::Effect::Subgroup) plan_[value].hidden = OperandsToHide(module_, plan_, inst, false) & 15U;
  }
  Define(value, inst, operands);
}

// Schedules listed instructions up to the first control instruction, whose position it returns, or else `end`.
uint32_t Scheduler::FillRun(uint32_t position, uint32_t end) {
  const std::span<const ValueId> listed = module_.listed;
  for (; position < end; ++position) {
    const ValueId value = listed[position];
    Inst& inst = module_[value];
    inst.block = block_;
    ++now_;
    const ir::Effect effect = Info(inst.op).effect;
    if (effect == ir::Effect::Pure) {
      Pure(value, inst);
    } else if (inst.op == Op::Load) {
      Load(value);
    } else if (inst.op == Op::Store) {
      if (IsReadByNextStores(inst, listed.subspan(position + 1, end - position - 1))) {
        OrderStores(position, end);
        module_[listed[position]].block = block_;
      }
      Store(listed[position]);
    } else if (effect == ir::Effect::Control) {
      break;
    } else if (inst.op == Op::Call) {
      Call(value);
    } else {
      Builtin(value);
    }
  }
  return position;
}

void Scheduler::ReadOutput() {
  if (local_output_) placer_.Read(VariableAt(local_output_), block_, ++now_);
}

void Scheduler::Control(ValueId value) {
  Inst& inst = module_[value];
  TakeOperands(inst);
  NoteWrite(kControl);
  if (inst.op == Op::If) {
    If(value);
    if (Collapse(value)) return;
  } else if (inst.op == Op::Return) {
    if (inst.arg_count == 0) ReadOutput();
  } else if (inst.op == Op::Loop) {
    Loop(value);
  } else if (inst.op == Op::Switch) {
    const size_t mark = placer_.Mark();
    for (BlockId arm = Module::FirstBlock(inst); arm; arm = module_.blocks[arm].next) Nested(arm);
    placer_.Forget(mark);
  }
  plan_[value].time = now_;
  pending_.push_back(value);
}

void Scheduler::If(ValueId value) {
  const Inst& inst = module_[value];
  if (const ValueId header{plan_[value].link}) {
    // Collapse would move the header's value here, and might skip it.
    const ValueId kept = module_.Arg(header, 1);
    if (!CanSpeculate(kept) || (plan_[kept].inlined && !CanMove(kept))) plan_[value].link = 0;
  }
  const size_t then_mark = placer_.Mark();
  Nested(Module::FirstBlock(inst));
  const size_t else_mark = placer_.Mark();
  Nested(module_.SecondBlock(inst));
  placer_.JoinArms(inst, then_mark, else_mark);
}

void Scheduler::Loop(ValueId value) {
  const BlockId body = Module::FirstBlock(module_[value]);
  const size_t start = pending_.size();
  const size_t mark = placer_.Mark();
  const Time outer_start = std::exchange(loop_start_, now_);
  NoteWrite(plan_.LoopOf(value).writes);
  // The loop may end only where the caller's condition holds, so a call must not become an operand of `select`.
  function_->reads |= kControl;
  Open(body);
  Fill(body);
  // The continuing block may use the body's values, but not its variables, whose declaration a `continue` could skip.
  Leave(body);
  ++now_;
  NoteWrite(kControl);
  Nested(module_.SecondBlock(module_[value]));
  Collect(body, start);
  placer_.Forget(mark);
  loop_start_ = outer_start;
}

// The block's only statement, if that stores a whole Local.
ValueId Scheduler::OnlyStore(BlockId block) const {
  if (plan_.blocks[block].count != 1) return {};
  const ValueId value = plan_.Statements(block)[0];
  const bool fits = module_[value].op == Op::Store && module_[module_.Arg(value, 0)].op == Op::Local;
  return fits && !plan_[value].has_effect() ? value : ValueId{};
}

bool Scheduler::CanSpeculate(ValueId value) const {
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
  const ValueId load = pending_.back();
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
  --variable.loads;
  --variable.stores;
  variable.touches -= 2;
}

// Turns an If whose arms each give one variable its value, or leave it that of the header, into a value and a Store.
bool Scheduler::Collapse(ValueId branch) {
  const BlockId then_block = Module::FirstBlock(module_[branch]);
  const BlockId else_block = module_.SecondBlock(module_[branch]);
  const ValueId header{plan_[branch].link};
  const ValueId then_store = plan_.blocks[then_block].count == 0 ? header : OnlyStore(then_block);
  const ValueId else_store = plan_.blocks[else_block].count == 0 ? header : OnlyStore(else_block);
  if (!then_store || !else_store || then_store == else_store) return false;
  const ValueId local = module_.Arg(then_store, 0);
  if (local != module_.Arg(else_store, 0)) return false;
  const ValueId if_true = module_.Arg(then_store, 1);
  const ValueId if_false = module_.Arg(else_store, 1);

  if (!BecomeLogical(branch, if_true, if_false)) {
    const ValueId condition = module_.Arg(branch, 0);
    const bool written_as_if = keep_names_ && module_[local].name;
    if (written_as_if || !IsScalarOrVector(module_.TypeOf(local)) || !CanSpeculate(if_true) ||
        !CanSpeculate(if_false) || plan_[condition].has_effect()) {
      return false;
    }
    Become(branch, Op::Select, module_.TypeOf(local), {if_false, if_true, condition});
  }

  if (plan_[branch].short_circuit && !header) ExtendChain(branch, local);

  // All of these could move to the If or were in its arms, and the arms wrote nothing before them.
  Operands operands;
  for (const ValueId operand : module_.Args(module_[branch])) Include(plan_[operand], operands);
  operands.traits |= kCostly;
  ValuePlan& plan = plan_[branch];
  plan.uses = 1;
  plan.constant = AreAllConstant(module_[branch]);
  plan.traits = plan.constant ? kLooksConstant : 0;
  Define(branch, module_[branch], operands);
  plan_.blocks[then_block].vanished = plan_.blocks[else_block].vanished = true;
  if (header) plan_[header].inlined = true;

  Variable& variable = plan_.VariableOf(local);
  --variable.stores;
  variable.touches -= 2;
  const ValueId store = else_store == header ? then_store : else_store;
  module_.Args(module_[store])[1] = branch;
  module_[store].block = block_;
  ++now_;
  Store(store);
  return true;
}

}  // namespace tincture::wgsl
