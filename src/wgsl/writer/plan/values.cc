// The scheduler's choices for single instructions: a value moves to its use, is repeated there, or gets a `let`.
#include <algorithm>
#include <bit>

#include "ir/analysis/effects.h"
#include "wgsl/writer/plan/schedule.h"

namespace tincture::wgsl {
namespace {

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

// How an instruction is scheduled.
enum class Handling : uint8_t {
  kCheap,       // It may be repeated, and run needlessly.
  kArithmetic,  // It is costly, and may be run needlessly.
  kPure,        // Which of these holds depends on its type or its operands.
  kLoad,
  kStore,
  kControl,
  kEffect,
};

constexpr std::array<Handling, ir::kOps.size()> kHandlings = [] {
  std::array<Handling, ir::kOps.size()> handlings{};
  for (size_t op = 0; op < handlings.size(); ++op) {
    const ir::OpInfo& info = ir::kOps[op];
    const bool is_plain = info.form != ir::Form::Special && info.signature != ir::Signature::Texture &&
                          info.signature != ir::Signature::Logical;
    handlings[op] = is_plain ? Handling::kArithmetic : Handling::kPure;
    if (info.effect != ir::Effect::Pure) handlings[op] = Handling::kEffect;
    if (info.effect == ir::Effect::Control) handlings[op] = Handling::kControl;
  }
  for (const Op op : {Op::Member, Op::Swizzle, Op::Not, Op::Negate})
    handlings[static_cast<size_t>(op)] = Handling::kCheap;
  handlings[static_cast<size_t>(Op::Load)] = Handling::kLoad;
  handlings[static_cast<size_t>(Op::Store)] = Handling::kStore;
  return handlings;
}();

// For Handling::kPure.
bool IsCheap(const Inst& inst) {
  if (inst.op == Op::Convert) return IsInteger(inst.type);
  return inst.op == Op::Construct ? inst.arg_count == 1 && IsVector(inst.type) : inst.op == Op::Index;
}

// Whether repeating it takes about as few tokens as naming it, or spares a copy of an array.
bool IsWorthRepeating(const Module& module, const Inst& inst, Traits traits, uint32_t cost, uint32_t uses) {
  if (uses == 0 || (traits & kCostly) != 0) return false;
  return cost <= 3 || uint64_t{cost - 1} * (uses - 1) <= 6 || module.types[inst.type].kind == ir::TypeKind::kArray;
}

}  // namespace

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
  if (IsPointer(module_[value].space)) {
    plan.traits &= kGuarded;
    for (const ValueId operand : module_.Args(module_[value])) Pin(plan_.Shown(operand));
    return;
  }
  plan.traits &= kLooksConstant;
  plan.inlined = plan.constant = false;
  plan.cost = 1;
}

inline void Scheduler::Include(const ValuePlan& operand, Operands& operands) {
  operands.reads |= operand.reads;
  operands.cost += operand.cost;
  operands.traits |= operand.traits;
}

// For an operand that is forwarded, or that would have to move past a write.
const ValuePlan& Scheduler::Settle(ValueId operand) {
  operand = plan_.Shown(operand);
  if (plan_[operand].inlined && !CanMove(operand)) Pin(operand);
  return plan_[operand];
}

inline void Scheduler::Take(ValueId operand, Operands& operands) {
  // Whatever starts a block counts as a write, so a value that is newer than the last is in no other block.
  const ValuePlan* plan = &plan_[operand];
  if (plan->inlined && (plan->time < last_write_ || plan->has_effect())) plan = &Settle(operand);
  Include(*plan, operands);
}

Scheduler::Operands Scheduler::TakeLongList(const Inst& inst) {
  Operands operands;
  for (const ValueId operand : module_.Args(inst)) Take(operand, operands);
  return operands;
}

inline Scheduler::Operands Scheduler::TakeOperands(const Inst& inst) {
  if (inst.has_long_list()) return TakeLongList(inst);
  Operands operands;
  Take(inst.first(), operands);
  if (inst.second()) Take(inst.second(), operands);
  return operands;
}

void Scheduler::TakeCondition(const Inst& inst) { TakeOperands(inst); }

// A pointer is always spelled out, so it is no candidate for a statement.
inline void Scheduler::Define(ValueId value, const Inst& inst, Operands operands) {
  ValuePlan& plan = plan_[value];
  const uint32_t cost = operands.cost + kOwnCosts[static_cast<size_t>(inst.op)];
  plan.time = now_;
  if (!IsPointer(inst.space)) {
    pending_.push_back(value);
    const bool is_repeated = plan.uses != 1 && !IsWorthRepeating(module_, inst, operands.traits, cost, plan.uses);
    if (is_repeated || cost > kMaxInlinedCost || (inst.name && keep_names_)) {
      plan.cost = 1;
      plan.constant = false;
      return;
    }
  }
  plan.inlined = true;
  plan.reads = operands.reads;
  plan.cost = static_cast<uint8_t>(std::min(cost, 255U));
  plan.traits |= operands.traits & (kCostly | kHasEffect | kGuarded);
}

// All its operands could move to the If or were in its arms, and the arms wrote nothing before them.
void Scheduler::DefineConditional(ValueId branch) {
  const Conditional& conditional = plan_.ConditionalOf(branch);
  Operands operands = {.traits = kCostly};
  for (const ValueId operand : conditional.Operands()) Include(plan_[operand], operands);
  plan_[branch].uses = 1;
  plan_[branch].short_circuit = conditional.op == Op::And || conditional.op == Op::Or;
  NoteConstants(branch, conditional.Operands());
  Inst spelled;
  spelled.op = conditional.op;
  Define(branch, spelled, operands);
}

void Scheduler::Guard(Operands& operands) {
  operands.traits |= kGuarded;
  function_->is_guarded = true;
}

void Scheduler::NoteConstants(ValueId value, std::span<const ValueId> args) {
  if (!std::ranges::all_of(args, [&](ValueId arg) { return plan_[arg].looks_constant(); })) return;
  ValuePlan& plan = plan_[value];
  plan.traits = kLooksConstant;
  plan.constant = std::ranges::all_of(args, [&](ValueId arg) { return plan_[arg].constant; });
  plan.has_constant_operands = plan.constant;
}

inline Scheduler::Operands Scheduler::TakePureOperands(ValueId value, const Inst& inst) {
  const Operands operands = TakeOperands(inst);
  if ((operands.traits & kLooksConstant) != 0 && plan_[module_.Arg(inst, 0)].looks_constant()) {
    NoteConstants(value, module_.Args(inst));
  }
  return operands;
}

Scheduler::Operands Scheduler::Pure(ValueId value, const Inst& inst) {
  // A pointer may be compared with another and printed once for both, so it holds no effect.
  if (inst.op == Op::Index && IsPointer(inst.space)) {
    const ValueId source = plan_.Shown(inst.second());
    if (plan_[source].has_effect()) Pin(source);
  }
  Operands operands = TakePureOperands(value, inst);
  if (!IsCheap(inst)) operands.traits |= kCostly;
  if (!CanSpeculate(module_, inst)) Guard(operands);
  if ((inst.op == Op::And || inst.op == Op::Or) && inst.type == ir::kBool) {
    plan_[value].short_circuit = (plan_[plan_.Shown(inst.second())].reads & kControl) == 0;
  }
  return operands;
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

Scheduler::Operands Scheduler::Load(const Inst& inst) {
  Operands operands = TakeOperands(inst);
  const ValueId root = module_.Root(inst.first());
  const Memory memory = MemoryOf(module_, plan_, root);
  if (const VariableId variable = VariableAt(root)) placer_.Touch(variable, block_, now_);
  NoteRead(memory);
  operands.reads |= memory;
  if ((memory & kShared) != 0) operands.traits |= kCostly;
  if (!CanSpeculate(module_, inst)) Guard(operands);
  if ((inst.imm & ir::kVolatile) != 0 && (memory & kShared) != 0) {
    operands.traits |= kHasEffect;
    operands.reads |= kShared | kControl;
    function_->writes |= kShared;
    NoteWrite(kShared);
  }
  return operands;
}

// Spells a nameless variable as its value, where its one store is in a block that is still open at its one load. That
// is what an If leaves that is spelled as an expression. `next` follows the load in its block, if anything does.
bool Scheduler::Forward(ValueId load, ValueId next) {
  const ValueId local = module_[load].first();
  if (module_[local].op != Op::Local || plan_[load].uses != 1) return false;
  Variable& variable = plan_.VariableOf(local);
  if (variable.accesses != 2 || variable.touches != 1 || !variable.first_store) return false;
  if (!plan_.blocks[plan_.BlockOfStore(variable.first_store)].open) return false;
  if (keep_names_ && (module_[local].name || module_[load].name)) return false;
  const ValueId stored = plan_.Stored(variable.first_store);
  if (plan_[stored].cost > kMaxInlinedCost) return false;
  const bool is_only_tested = module_[next].op == Op::If && module_[next].first() == load;
  if (ShowsConstant(module_, plan_, stored) && !is_only_tested) return false;
  plan_[variable.first_store].inlined = true;
  variable.touches = 0;
  plan_[load].forwarded = plan_[load].inlined = true;
  plan_[load].link = stored.index;
  return true;
}

void Scheduler::Store(ValueId value, ValueId stored) {
  const ValueId pointer = module_[value].first();
  Operands operands;
  Take(pointer, operands);
  Take(stored, operands);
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

Scheduler::Operands Scheduler::Call(const Inst& inst) {
  const FunctionPlan& callee = plan_.functions[FunctionId{inst.imm}];
  Operands operands = TakeOperands(inst);
  Memory writes = callee.writes;
  for (const ValueId arg : module_.Args(inst)) {
    if (!IsPointer(module_[arg].space)) continue;
    const ValueId root = module_.Root(arg);
    writes |= MemoryOf(module_, plan_, root);
    if (const VariableId variable = VariableAt(root)) placer_.Write(variable, block_, now_, {});
  }
  NoteRead(callee.reads);
  NoteWrite(writes);
  function_->writes |= writes;
  operands.reads |= callee.reads | writes | (writes != 0 ? kControl : 0);
  operands.traits |= writes != 0 ? kCostly | kHasEffect : kCostly;
  if (callee.is_guarded) Guard(operands);
  operands.cost += kMaxSpeculatedCost / 2;
  return operands;
}

Scheduler::Operands Scheduler::Builtin(const Inst& inst) {
  const ir::Effect effect = Info(inst.op).effect;
  Operands operands = TakeOperands(inst);
  operands.traits |= kCostly;
  Guard(operands);
  if (effect >= ir::Effect::Write) {
    const Memory writes = kShared | (effect == ir::Effect::Barrier || inst.op == Op::Discard ? kControl : 0);
    function_->writes |= writes;
    NoteWrite(writes);
    operands.reads |= kShared | kControl;
    operands.traits |= kHasEffect;
  } else {
    Memory reads = kControl;
    if (effect == ir::Effect::Read) {
      reads = module_.types[module_.TypeOf(module_.Arg(inst, 0))].texture.access == ir::Access::kRead ? 0 : kTextures;
    }
    NoteRead(reads);
    operands.reads |= reads;
  }
  return operands;
}

// Schedules listed instructions up to the first control instruction, whose position it returns, or else `end`.
uint32_t Scheduler::FillRun(uint32_t position, uint32_t end, bool then_returns) {
  const std::span<const ValueId> listed(module_.listed.data(), end);
  for (; position < end; ++position) {
    const ValueId value = listed[position];
    const Inst& inst = module_[value];
    const uint32_t uses = plan_[value].uses = plan_.uses[value];
    if (uses == 0 && !HasSideEffect(inst)) continue;
    ++now_;
    const Handling handling = kHandlings[static_cast<size_t>(inst.op)];
    Operands operands;
    if (handling <= Handling::kArithmetic) {
      operands = TakePureOperands(value, inst);
      if (handling == Handling::kArithmetic) operands.traits |= kCostly;
    } else if (handling == Handling::kPure) {
      operands = Pure(value, inst);
    } else if (handling == Handling::kLoad) {
      if (Forward(value, position + 1 < end ? listed[position + 1] : ValueId{})) continue;
      operands = Load(inst);
    } else if (handling == Handling::kStore) {
      if (inst.first() == only_output_ && ReturnsAfter(position, end, then_returns)) {
        plan_[value].returns = true;
        break;
      }
      if (IsReadByNextStores(inst, listed.subspan(position + 1))) {
        position += StoreInBestOrder(listed.subspan(position)) - 1;
      } else {
        Store(value, inst.second());
      }
      continue;
    } else if (handling == Handling::kControl) {
      break;
    } else {
      operands = inst.op == Op::Call ? Call(inst) : Builtin(inst);
      if (inst.op == Op::Fence) continue;
    }
    Define(value, inst, operands);
  }
  return position;
}

}  // namespace tincture::wgsl
