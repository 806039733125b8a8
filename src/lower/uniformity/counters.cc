// Implements lower/uniformity/counters.h.
#include "lower/uniformity/counters.h"

#include <algorithm>

#include "ir/analysis/effects.h"
#include "ir/entry_edits.h"
#include "ir/idioms.h"

namespace tincture::lower {
namespace {

// For the start, the step and the test together, and for the guards. It bounds the recursion, and the code that is
// repeated.
constexpr uint32_t kMaxRecomputedValues = 96;

// What the last of these statements leave in a variable, or "none" if that takes more than a look.
ValueId LastStored(const Module& module, std::span<const ValueId> statements, ValueId variable) {
  for (size_t i = statements.size(); i-- > 0;) {
    const Inst& inst = module[statements[i]];
    if (inst.op == Op::Store && inst.first() == variable) return inst.second();
    if (inst.op == Op::Call || HasBlocks(inst.op)) break;
  }
  return {};
}

}  // namespace

bool SharedCounters::Enter(ValueId loop, std::span<const ValueId> before) {
  CountedLoop& counted = loops_.emplace_back();
  counted.loop = loop;
  steps_left_ = kMaxRecomputedValues;
  // The first variable that the test loads becomes the counter.
  if (FindTest(counted) && IsShared(module_.Arg(counted.test, 0)) && counted.next && IsShared(counted.next)) {
    counted.start = LastStored(module_, before, counted.counter);
    if (counted.start && IsShared(counted.start)) return true;
  }
  Leave();
  return false;
}

ValueId SharedCounters::EmitAnyPasses(std::span<const Guard> guards) {
  steps_left_ = kMaxRecomputedValues;
  for (const Guard& guard : guards) {
    if (!guard.condition || !FavorsFirst(guard.condition, guard.holds)) return {};
  }
  ValueId passes;
  for (const Guard& guard : guards) {
    const ValueId condition = Recompute(guard.condition);
    const ValueId one = guard.holds ? condition : b_.Not(condition);
    passes = passes ? b_.Emit(Op::And, {passes, one}) : one;
  }
  return passes ? passes : b_.Bool(true);
}

void SharedCounters::EmitStart() {
  CountedLoop& counted = loops_.back();
  counted.copy = b_.Local(module_.TypeOf(counted.counter), "turn");
  b_.Store(counted.copy, Recompute(counted.start));
}

void SharedCounters::EmitTest() { BreakWhen(b_, Recompute(module_.Arg(loops_.back().test, 0))); }

void SharedCounters::EmitStep() { b_.Store(loops_.back().copy, Recompute(loops_.back().next)); }

bool SharedCounters::FindTest(CountedLoop& counted) const {
  const BlockId body = Module::FirstBlock(module_[counted.loop]);
  const std::optional<uint32_t> position = FindLeadingBreak(module_, body, ir::Effect::Read);
  if (!position) return false;
  counted.test_position = *position;
  counted.test = module_.Insts(body)[*position];
  return module_.Insts(module_.SecondBlock(module_[counted.test])).empty();
}

// Notes the loads and the step of the counter. Fails at another exit, or another use of the counter.
bool SharedCounters::Survey(CountedLoop& counted, BlockId block, bool in_switch, bool in_loop) const {
  const Inst& loop = module_[counted.loop];
  for (const ValueId statement : module_.Insts(block)) {
    if (statement == counted.test) continue;
    const Inst& inst = module_[statement];
    if (inst.op == Op::Return || (!in_loop && (inst.op == Op::BreakIf || (inst.op == Op::Break && !in_switch)))) {
      return false;
    }
    const bool runs_each_turn =
        block == module_.SecondBlock(loop) || (block == Module::FirstBlock(loop) && !counted.has_continued);
    counted.has_continued |= inst.op == Op::Continue && !in_loop;
    if (HasBlocks(inst.op)) {
      for (BlockId inner = Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
        if (!Survey(counted, inner, in_switch || inst.op == Op::Switch, in_loop || inst.op == Op::Loop)) return false;
      }
    } else if (std::ranges::count(module_.Args(inst), counted.counter) == 0) {
      continue;
    } else if (inst.op == Op::Load) {
      if (!counted.next) counted.loads.push_back(statement);
    } else if (inst.op == Op::Store && !counted.next && runs_each_turn) {
      counted.next = inst.second();
    } else {
      return false;
    }
  }
  return true;
}

const SharedCounters::CountedLoop* SharedCounters::LoopThatLoads(ValueId load) const {
  for (const CountedLoop& counted : loops_) {
    if (counted.counter == module_[load].first() && std::ranges::count(counted.loads, load) != 0) return &counted;
  }
  return nullptr;
}

// Floats are left out, since a device may round two copies of an expression differently.
bool SharedCounters::IsShared(ValueId value) {
  const Inst& inst = module_[value];
  if (steps_left_ == 0 || IsFloat(inst.type) || inst.op == Op::Local || inst.op == Op::Param) return false;
  --steps_left_;
  if (!inst.block) return true;
  if (inst.op == Op::Load) return IsSharedLoad(value);
  return Info(inst.op).effect == ir::Effect::Pure &&
         std::ranges::all_of(module_.Args(inst), [&](ValueId arg) { return IsShared(arg); });
}

bool SharedCounters::IsSharedLoad(ValueId load) {
  const ValueId pointer = module_[load].first();
  switch (module_[pointer].space) {
    case Space::kUniform:
    case Space::kImmediate: return IsShared(pointer);
    case Space::kStorage:
      return module_.GlobalOf(module_.Root(pointer)).access == ir::Access::kRead && IsShared(pointer);
    case Space::kInput: return analysis_.IsUniform(load) && IsShared(pointer);
    default: break;
  }
  if (LoopThatLoads(load) != nullptr) return true;
  CountedLoop& counted = loops_.back();
  if (counted.counter || module_[pointer].op != Op::Local || !IsScalar(module_.TypeOf(pointer))) return false;
  counted.counter = pointer;
  const Inst& loop = module_[counted.loop];
  return Survey(counted, Module::FirstBlock(loop), false, false) &&
         Survey(counted, module_.SecondBlock(loop), false, false) && LoopThatLoads(load) != nullptr;
}

const ir::EntryPoint* SharedCounters::EntryPointHere() const {
  const auto found = std::ranges::find(module_.entry_points, b_.function(), &ir::EntryPoint::function);
  return found == module_.entry_points.end() ? nullptr : &*found;
}

// Only an entry point's own function knows the size of the workgroup, and sees that its id is uniform.
std::optional<uint32_t> SharedCounters::AxisOfGlobalId(ValueId value) const {
  const std::optional<IdLane> id = FindIdLane(module_, value);
  if (!id || id->builtin != ir::Builtin::kGlobalInvocationId || EntryPointHere() == nullptr) return std::nullopt;
  return id->axis;
}

// Whether the first invocation finds this if any does. It has the least id on each axis, also as a signed number:
// WebGPU's limits keep ids far below 2^31.
bool SharedCounters::FavorsFirst(ValueId condition, bool holds) {
  if (steps_left_ == 0) return false;
  --steps_left_;
  const Inst& inst = module_[condition];
  if (inst.op == Op::Not) return FavorsFirst(inst.first(), !holds);
  if (inst.op == Op::And || inst.op == Op::Or) {
    return FavorsFirst(inst.first(), holds) && FavorsFirst(inst.second(), holds);
  }
  if (Info(inst.op).signature == ir::Signature::Ordering) {
    const uint32_t lesser = (inst.op == Op::Less || inst.op == Op::LessEqual) == holds ? 0 : 1;
    if (AxisOfGlobalId(inst.slots[lesser])) return IsShared(inst.slots[1 - lesser]);
  }
  return IsShared(condition);
}

// As the first invocation has it.
ValueId SharedCounters::Recompute(ValueId value) {
  const Inst inst = module_[value];
  if (!inst.block) return value;
  if (const std::optional<uint32_t> axis = AxisOfGlobalId(value)) {
    const ValueId group = b_.Load(b_.Part(BuiltinInput(b_, ir::Builtin::kWorkgroupId), *axis));
    const ValueId size = b_.Convert(EntryPointHere()->workgroup_size[*axis], ir::kU32);
    return b_.Convert(b_.Emit(Op::Mul, {group, size}), inst.type);
  }
  if (inst.op == Op::Load && module_[inst.first()].op == Op::Local) return b_.Load(LoopThatLoads(value)->copy);
  ir::ValueList args = ir::CopyOf(module_.Args(inst));
  for (ValueId& arg : args) arg = Recompute(arg);
  const ValueId copy = b_.Emit(inst.op, inst.type, args, inst.imm);
  module_[copy].space = inst.space;
  return copy;
}

}  // namespace tincture::lower
