// Implements ir/analysis/ranges.h in two sweeps: one orders the stores to each variable, and one carries bounds
// forward.
#include "ir/analysis/ranges.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"

namespace tincture::ir {
namespace {

bool HasRange(TypeId type) { return IsInteger(type) && !IsInteger64(type); }

Range WholeRange(TypeId type) {
  if (!HasRange(type)) return {};
  const int64_t count = int64_t{1} << BitWidth(type);
  return IsSignedInteger(type) ? Range{-count / 2, (count / 2) - 1} : Range{0, count - 1};
}

Range Hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

// As if nothing overflowed. Both operands have at most 32 bits.
Range RangeOfBinary(Op op, Range a, Range b, uint32_t width) {
  switch (op) {
    case Op::Add: return {a.low + b.low, a.high + b.high};
    case Op::Sub: return {a.low - b.high, a.high - b.low};
    case Op::Min: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::Max: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::And:
      if (a.low >= 0 || b.low >= 0)
        return {0, std::min(a.low < 0 ? INT64_MAX : a.high, b.low < 0 ? INT64_MAX : b.high)};
      break;
    default: break;
  }
  if (a.low < 0 || b.low < 0) return {};
  const bool is_shift = b.high < width;
  switch (op) {
    case Op::Mul: return std::min(a.high, b.high) <= INT32_MAX ? Range{a.low * b.low, a.high * b.high} : Range{};
    case Op::Div: return b.low == 0 ? Range{} : Range{a.low / b.high, a.high / b.low};
    case Op::Rem: return b.low == 0 ? Range{} : Range{0, std::min(a.high, b.high - 1)};
    case Op::ShiftRight: return is_shift ? Range{a.low >> b.high, a.high >> b.low} : Range{};
    case Op::ShiftLeft: return is_shift ? Range{a.low << b.low, a.high << b.high} : Range{};
    case Op::Or:
    case Op::Xor: return {0, (int64_t{1} << std::bit_width(static_cast<uint64_t>(a.high | b.high))) - 1};
    default: return {};
  }
}

}  // namespace

class RangeFinder {
 public:
  RangeFinder(const Module& module, Ranges& ranges)
      : module_(module), ranges_(ranges), facts_(module.pool, module.insts.size()) {
    for (const EntryPoint& entry : module.entry_points) {
      for (size_t axis = 0; axis < 3 && entry.stage == Stage::kCompute; ++axis) {
        const Inst& size = module[entry.workgroup_size[axis]];
        extents_[axis] = std::max(extents_[axis], size.op == Op::Constant ? size.imm : UINT32_MAX);
      }
    }
  }

  void Run() {
    for (const FunctionId function : module_.CalleesFirst()) {
      Survey(module_.functions[function].body, {});
      Walk(module_.functions[function].body, {});
    }
  }

 private:
  struct Facts {
    std::optional<Range> range;  // Of a counter, while it is known. Of a Store, that of what it stores.
    uint32_t position = 0;
    uint32_t end = 0;           // Of a Loop: the last position in it.
    ValueId next_store;         // Of a Store: the next one to its variable. Of a Local: the first.
    ValueId latest_store;       // Of a Local, in the current sweep.
    bool is_irregular = false;  // A Local that is passed to a function, or a Loop that has a Continue.
  };
  // low + gap <= high
  struct Order {
    ValueId low;
    ValueId high;
    int64_t gap;
  };

  void Survey(BlockId block, ValueId loop) {
    for (const ValueId value : module_.Insts(block)) {
      const Inst& inst = module_[value];
      facts_[value].position = ++position_;
      if (inst.op == Op::Continue) facts_[loop].is_irregular = true;
      if (inst.op == Op::Call) {
        for (const ValueId arg : module_.Args(inst)) facts_[arg].is_irregular = true;
      } else if (inst.op == Op::Store && module_[inst.first()].op == Op::Local) {
        const ValueId latest = std::exchange(facts_[inst.first()].latest_store, value);
        facts_[latest ? latest : inst.first()].next_store = value;
      } else if (HasBlocks(inst.op)) {
        for (BlockId inner = Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
          Survey(inner, inst.op == Op::Loop ? value : loop);
        }
        facts_[value].end = position_;
      }
    }
  }

  // `loop` is given for the body of one.
  void Walk(BlockId block, ValueId loop) {
    const size_t mark = undo_.size();
    for (const ValueId value : module_.Insts(block)) {
      const Inst& inst = module_[value];
      if (inst.op == Op::If) {
        WalkIf(inst, std::exchange(loop, {}));
      } else if (HasBlocks(inst.op)) {
        loop = {};
        WalkLoopOrSwitch(value);
      } else {
        Visit(value);
      }
    }
    Forget(mark);
  }

  void WalkLoopOrSwitch(ValueId value) {
    const bool is_loop = module_[value].op == Op::Loop;
    loop_depth_ += is_loop ? 1 : 0;
    const BlockId first = Module::FirstBlock(module_[value]);
    for (BlockId inner = first; inner; inner = module_.blocks[inner].next)
      Walk(inner, is_loop && inner == first ? value : ValueId{});
    loop_depth_ -= is_loop ? 1 : 0;
  }

  // `loop` is given if this is the first branch in its body.
  void WalkIf(const Inst& inst, ValueId loop) {
    const std::array arms = {module_.SecondBlock(inst), Module::FirstBlock(inst)};
    const auto jumps = [&](BlockId arm) {
      return !module_.Insts(arm).empty() && IsJump(module_[module_.Insts(arm).back()].op);
    };
    const bool goes_on_if = jumps(arms[0]);
    const size_t mark = undo_.size();
    Assume(inst.first(), !goes_on_if);
    Walk(arms[goes_on_if ? 0 : 1], {});
    Forget(mark);
    if (loop && Leaves(arms[goes_on_if ? 0 : 1])) {
      ForEachOrder(inst.first(), goes_on_if, 0, [&](Order order) { FindCounter(loop, order); });
    }
    Assume(inst.first(), goes_on_if);
    Walk(arms[goes_on_if ? 1 : 0], {});
    if (!jumps(arms[goes_on_if ? 0 : 1])) Forget(mark);
  }

  // Whether a block surely leaves its loop.
  bool Leaves(BlockId block) const {
    for (const ValueId value : module_.Insts(block)) {
      const Op op = module_[value].op;
      if (Info(op).effect == Effect::Control) return op == Op::Break || op == Op::Return;
    }
    return false;
  }

  void Visit(ValueId value) {
    const Inst& inst = module_[value];
    if (inst.arg_count == 0) return;
    const Range last = Of(module_.Args(inst).back());
    ranges_.last_operands_[value] = last;
    if (inst.op == Op::Store && module_[inst.first()].op == Op::Local) {
      facts_[value].range = last;
      facts_[inst.first()].range.reset();
      facts_[inst.first()].latest_store = value;
    } else if (inst.space == Space::kValue && HasRange(inst.type)) {
      const Range range = Compute(inst);
      const Range whole = WholeRange(inst.type);
      if (range.IsWithin(whole.low, whole.high)) facts_[value].range = range;
    }
  }

  Range Of(ValueId value) const {
    const Inst& inst = module_[value];
    if (!HasRange(inst.type)) return {};
    if (inst.op == Op::Zero) return {0, 0};
    if (inst.op == Op::Composite) return HullOf(module_.Args(inst));
    if (inst.op != Op::Constant) return facts_[value].range.value_or(WholeRange(inst.type));
    const auto number = static_cast<int64_t>(Extend(inst.imm, inst.type));
    return {number, number};
  }

  Range HullOf(std::span<const ValueId> values) const {
    Range hull = Of(values[0]);
    for (const ValueId value : values.subspan(1)) hull = Hull(hull, Of(value));
    return hull;
  }

  Range Compute(const Inst& inst) const {
    const std::span<const ValueId> args = module_.Args(inst);
    switch (inst.op) {
      case Op::Load: return module_[args[0]].op == Op::Local ? Of(args[0]) : OfInput(args[0], kAnyLane);
      case Op::Member:
        if (module_[args[0]].op == Op::Load && module_[module_[args[0]].first()].space == Space::kInput) {
          return OfInput(module_[args[0]].first(), inst.imm);
        }
        return Of(args[0]);
      case Op::Convert: return IsBool(module_.TypeOf(args[0])) ? Range{0, 1} : Of(args[0]);
      case Op::Swizzle: return Of(args[0]);
      case Op::Construct: return HullOf(args);
      case Op::Select: return HullOf(args.first(2));
      case Op::Clamp:
        return RangeOfBinary(Op::Min, RangeOfBinary(Op::Max, Of(args[0]), Of(args[1]), 0), Of(args[2]), 0);
      case Op::ExtractBits:
        return IsSignedInteger(inst.type) || Of(args[2]).high > 31 ? Range{}
                                                                   : Range{0, (int64_t{1} << Of(args[2]).high) - 1};
      default: break;
    }
    if (args.size() != 2 || !HasRange(module_.TypeOf(args[0])) || !HasRange(module_.TypeOf(args[1]))) return {};
    return RangeOfBinary(inst.op, Of(args[0]), Of(args[1]), BitWidth(inst.type));
  }

  Range OfInput(ValueId pointer, uint32_t lane) const {
    if (module_[pointer].space != Space::kInput) return {};
    if (module_[pointer].op == Op::Member) {
      lane = module_[pointer].imm;
      pointer = module_[pointer].first();
    }
    const Builtin builtin = module_[pointer].op == Op::Global ? module_.GlobalOf(pointer).io.builtin : Builtin::kNone;
    uint64_t count = 1;
    if (builtin == Builtin::kLocalInvocationId) {
      count = lane < extents_.size() ? extents_[lane] : std::ranges::max(extents_);
    } else if (builtin == Builtin::kLocalInvocationIndex) {
      for (const uint32_t extent : extents_) count = std::min<uint64_t>(count * extent, UINT32_MAX);
    } else {
      return {};
    }
    return {0, static_cast<int64_t>(count) - 1};
  }

  // Conditions.

  void ForEachOrder(ValueId condition, bool holds, int depth, absl::FunctionRef<void(Order)> visit) const {
    constexpr int kMaxDepth = 4;
    const Inst& inst = module_[condition];
    if (depth > kMaxDepth || inst.arg_count == 0 || inst.has_long_list()) return;
    if (inst.op == Op::Not || inst.op == (holds ? Op::And : Op::Or)) {
      for (const ValueId arg : module_.Args(inst)) ForEachOrder(arg, holds != (inst.op == Op::Not), depth + 1, visit);
    } else if (Info(inst.op).signature == Signature::Ordering && HasRange(module_.TypeOf(inst.first()))) {
      const bool ascends = (inst.op == Op::Less || inst.op == Op::LessEqual) == holds;
      const bool is_strict = (inst.op == Op::Less || inst.op == Op::Greater) == holds;
      visit({ascends ? inst.first() : inst.second(), ascends ? inst.second() : inst.first(), is_strict ? 1 : 0});
    }
  }

  void Assume(ValueId condition, bool holds) {
    ForEachOrder(condition, holds, 0, [&](Order order) {
      Narrow(order.low, {INT64_MIN, Of(order.high).high - order.gap});
      Narrow(order.high, {Of(order.low).low + order.gap, INT64_MAX});
    });
  }

  void Narrow(ValueId value, Range bound) {
    const Range old = Of(value);
    const Range range = {std::max(old.low, bound.low), std::min(old.high, bound.high)};
    if (range.low > range.high) return;
    undo_.emplace_back(value, std::exchange(facts_[value].range, range));
    const ValueId source = WithoutSignCast(value);
    if (source != value && module_[source].op != Op::Convert && range.IsWithin(0, INT32_MAX)) Narrow(source, range);
  }

  void Forget(size_t mark) {
    for (; undo_.size() > mark; undo_.pop_back()) facts_[undo_.back().first].range = undo_.back().second;
  }

  ValueId WithoutSignCast(ValueId value) const {
    const Inst& inst = module_[value];
    return inst.op == Op::Convert && IsInteger32(inst.type) && IsInteger32(module_.TypeOf(inst.first())) ? inst.first()
                                                                                                         : value;
  }

  // Counters.

  bool IsIn(ValueId value, ValueId loop) const {
    return facts_[value].position > facts_[loop].position && facts_[value].position <= facts_[loop].end;
  }

  // The Local that a value was loaded from within the loop, if any.
  ValueId LoadedIn(ValueId value, ValueId loop) const {
    value = WithoutSignCast(value);
    const Inst& load = module_[value];
    return load.op == Op::Load && module_[load.first()].op == Op::Local && IsIn(value, loop) ? load.first() : ValueId{};
  }

  // What the loop makes of a variable, if it does so once in every iteration, after the place that the walk has
  // reached.
  ValueId UpdateOf(ValueId variable, ValueId loop) const {
    const ValueId latest = StoreBefore(variable);
    const ValueId store = facts_[latest ? latest : variable].next_store;
    if (facts_[variable].is_irregular || IsIn(latest, loop) || !IsIn(store, loop) ||
        IsIn(facts_[store].next_store, loop))
      return {};
    const BlockId block = module_[store].block;
    const bool always_runs = block == module_.SecondBlock(module_[loop]) ||
                             (block == Module::FirstBlock(module_[loop]) && !facts_[loop].is_irregular);
    const ValueId update = WithoutSignCast(module_[store].second());
    return always_runs && module_[update].arg_count == 2 && LoadedIn(module_[update].first(), loop) == variable
               ? update
               : ValueId{};
  }

  // Bounds on what an update adds to a counter of `type` that lies in `range`. For a quotient, only the sign is exact:
  // it cannot wrap.
  std::optional<Range> StepOf(const Inst& update, TypeId type, Range range) const {
    const Range operand = Of(update.second());
    if (update.op == Op::Add) return operand;
    if (update.op == Op::Sub) return Range{-operand.high, -operand.low};
    const bool is_shift = update.op == Op::ShiftLeft || update.op == Op::ShiftRight;
    if (update.type != type || range.low < 1 || !(is_shift ? operand.IsWithin(1, 7) : operand.IsWithin(2, 256)))
      return {};
    if (update.op == Op::Div || update.op == Op::ShiftRight) return Range{-1, -1};
    if (update.op != Op::Mul && update.op != Op::ShiftLeft) return {};
    const int64_t factor = is_shift ? int64_t{1} << operand.high : operand.high;
    return Range{1, std::clamp<int64_t>(range.high, 1, UINT32_MAX) * (factor - 1)};
  }

  // The last store to the variable that the walk has met. Until it meets one, the table has the survey's last.
  ValueId StoreBefore(ValueId variable) const {
    const ValueId latest = facts_[variable].latest_store;
    return facts_[latest].range ? latest : ValueId{};
  }

  Range StartOf(ValueId variable, ValueId loop) const {
    const ValueId store = StoreBefore(variable);
    if (store && module_[store].block == module_[loop].block) return facts_[store].range.value_or(Range{});
    return !store && loop_depth_ == 1 ? Range{0, 0} : WholeRange(module_.TypeOf(variable));
  }

  // `order` holds wherever the loop goes on.
  void FindCounter(ValueId loop, Order order) {
    for (const bool rises : {true, false}) {
      const ValueId tested = rises ? order.low : order.high;
      const ValueId variable = LoadedIn(tested, loop);
      const ValueId update = variable ? UpdateOf(variable, loop) : ValueId{};
      if (!update) continue;
      const TypeId type = module_.TypeOf(tested);
      const bool is_same_type = type == module_.TypeOf(variable);
      const Range whole = WholeRange(type);
      const int64_t last = rises ? Of(order.high).high - order.gap : Of(order.low).low + order.gap;
      const Range start = is_same_type ? StartOf(variable, loop) : whole;
      const Range range = rises ? Range{start.low, last} : Range{last, start.high};
      const std::optional<Range> step = StepOf(module_[update], type, range);
      if (!step || !(rises ? step->IsWithin(1, whole.high - last) : step->IsWithin(whole.low - last, -1))) continue;
      ranges_.ends_[loop] = true;
      if (!is_same_type || range.low > range.high) continue;
      // The step's Store, which the walk meets before it leaves the loop, takes this back.
      facts_[variable].range = range;
      Narrow(tested, range);
    }
  }

  static constexpr uint32_t kAnyLane = UINT32_MAX;

  const Module& module_;
  Ranges& ranges_;
  Table<ValueId, Facts> facts_;
  std::vector<std::pair<ValueId, std::optional<Range>>> undo_;
  std::array<uint32_t, 3> extents_ = {1, 1, 1};  // The largest of any workgroup.
  uint32_t position_ = 0;
  uint32_t loop_depth_ = 0;
};

Ranges::Ranges(const Module& module)
    : last_operands_(module.pool, module.insts.size()), ends_(module.pool, module.insts.size()) {
  RangeFinder(module, *this).Run();
}

}  // namespace tincture::ir
