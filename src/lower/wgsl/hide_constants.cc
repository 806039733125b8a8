// WGSL evaluates constant and override operands early, even in code that never runs, and rejects the shader or the
// pipeline if the result is out of range. naga does so through `let` too, and checks each lane of a constructor.
//
// Before: an operation may fail in that way: `1.0 / f32(override)`, `x << vec2u(n, 32u)`.
// After:  one of its operands goes through a function that returns its argument, so it is evaluated at run time. That
//         holds however the writer names or inlines values, provided it shows no constant that a variable held.
#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/text.h"
#include "ir/analysis/effects.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/wgsl/constant_bounds.h"
#include "lower/wgsl/passes.h"

namespace tincture::lower {
namespace {

using ir::Inst;
using ir::Op;
using ir::ValueId;

constexpr uint32_t kNoOperand = UINT32_MAX;

// Those that WGSL checks even where not every operand is constant.
constexpr auto kChecksOperands = [] {
  std::array<bool, ir::kOps.size()> checks{};
  for (const Op op : {Op::Index, Op::Div, Op::Rem, Op::ShiftLeft, Op::ShiftRight, Op::Ldexp, Op::Clamp, Op::SmoothStep,
                      Op::ExtractBits, Op::InsertBits, Op::SubgroupShuffle, Op::SubgroupShuffleXor,
                      Op::SubgroupShuffleUp, Op::SubgroupShuffleDown}) {
    checks[static_cast<size_t>(op)] = true;
  }
  return checks;
}();

struct Hidden {
  ValueId user;
  uint32_t operand;
};

// Finds the operands to hide, in the order of the text.
class ConstantChecker {
 public:
  explicit ConstantChecker(const ir::Module& module) : module_(module), positions_(module.pool, module.insts.size()) {}

  void Check(ir::BlockId block) {
    for (const ValueId value : module_.Insts(block)) {
      const Inst& inst = module_[value];
      if (HasBlocks(inst.op)) {
        for (ir::BlockId arm = ir::Module::FirstBlock(inst); arm; arm = module_.blocks[arm].next) Check(arm);
      } else if (const uint32_t operand = OperandToHide(value); operand != kNoOperand) {
        hidden_.push_back({value, operand});
      }
    }
  }

  const PoolVector<Hidden>& hidden() const { return hidden_; }

 private:
  uint32_t OperandToHide(ValueId value) {
    const Inst& inst = module_[value];
    if (kChecksOperands[static_cast<size_t>(inst.op)]) {
      if (const uint32_t operand = OperandOutOfRange(inst); operand != kNoOperand) return operand;
    }
    if (Info(inst.op).effect != ir::Effect::Pure || !LooksConstant(module_.Arg(inst, 0))) return kNoOperand;
    const std::span<const ValueId> args = module_.Args(inst);
    const bool are_all_constant = std::ranges::all_of(args, [&](ValueId arg) { return LooksConstant(arg); });
    return are_all_constant ? Evaluate(value) : kNoOperand;
  }

  bool LooksConstant(ValueId value) const {
    const Op op = module_[value].op;
    return (op > Op::None && op <= Op::Override) || positions_[value] != 0;
  }

  // Nothing if it is known only at run time.
  std::optional<LaneBounds> BoundsOf(ValueId value) const {
    if (positions_[value] != 0) return bounds_[positions_[value] - 1];
    return LooksConstant(value) ? BoundsOfLeaf(module_, value) : std::nullopt;
  }

  // For an instruction whose operands all look constant.
  uint32_t Evaluate(ValueId value) {
    const Inst& inst = module_[value];
    const std::span<const ValueId> args = module_.Args(inst);
    absl::InlinedVector<LaneBounds, 4> operands;
    for (const ValueId arg : args.first(std::min<size_t>(args.size(), 4))) {
      const std::optional<LaneBounds> ranges = BoundsOf(arg);
      if (!ranges) return kNoOperand;
      operands.push_back(*ranges);
    }
    if (const std::optional<LaneBounds> result = BoundsOfResult(module_, inst, operands)) {
      bounds_.push_back(*result);
      positions_[value] = static_cast<uint32_t>(bounds_.size());
      return kNoOperand;
    }
    // A literal reads best as it is.
    return args.size() > 1 && IsConstant(module_[args[0]].op) && !IsConstant(module_[args[1]].op) ? 1 : 0;
  }

  // Whether each lane that a compiler can see passes. It recurses only into vectors of fewer lanes.
  template <class Test>
  bool VisibleLanesPass(ValueId value, Test test) const {
    if (const std::optional<LaneBounds> ranges = BoundsOf(value)) return std::ranges::all_of(*ranges, test);
    const Inst& inst = module_[value];
    return inst.op != Op::Construct || std::ranges::all_of(module_.Args(inst), [&](ValueId part) {
             return Lanes(module_.TypeOf(part)) < Lanes(inst.type) && VisibleLanesPass(part, test);
           });
  }

  uint32_t SecondUnlessWithin(const Inst& inst, double least, double most) const {
    return VisibleLanesPass(inst.second(), [=](Bounds lane) { return lane.IsWithin(least, most); }) ? kNoOperand : 1;
  }

  // Two operands, from `index` on, that are checked against each other.
  template <class Test>
  uint32_t FirstUnlessPair(const Inst& inst, uint32_t index, Test test) const {
    if (!LooksConstant(module_.Arg(inst, index)) || !LooksConstant(module_.Arg(inst, index + 1))) return kNoOperand;
    const std::optional<LaneBounds> a = BoundsOf(module_.Arg(inst, index));
    const std::optional<LaneBounds> b = BoundsOf(module_.Arg(inst, index + 1));
    return a && b && !std::ranges::equal(*a, *b, test) ? index : kNoOperand;
  }

  uint32_t IndexOutOfRange(const Inst& inst) const {
    if (!LooksConstant(inst.second()) || ConstantPart(module_, inst) != ir::kUnknownPart) return kNoOperand;
    const ir::Type& type = module_.types[module_.TypeOf(inst.first())];
    const uint32_t late_count = type.length ? 1 : INT32_MAX;
    return SecondUnlessWithin(inst, 0, (type.count != 0 ? type.count : late_count) - 1);
  }

  uint32_t DivisorOutOfRange(const Inst& inst) const {
    if (!IsInteger(inst.type)) return kNoOperand;
    const bool may_overflow = LooksConstant(inst.first());
    const auto is_safe = [=](Bounds lane) { return !lane.Holds(0) && !(may_overflow && lane.Holds(-1)); };
    return VisibleLanesPass(inst.second(), is_safe) ? kNoOperand : 1;
  }

  uint32_t OperandOutOfRange(const Inst& inst) const {
    switch (inst.op) {
      case Op::Index: return IndexOutOfRange(inst);
      case Op::Div:
      case Op::Rem: return DivisorOutOfRange(inst);
      case Op::ShiftLeft:
      case Op::ShiftRight: return SecondUnlessWithin(inst, 0, 31);
      case Op::Ldexp: return SecondUnlessWithin(inst, INT32_MIN, ScalarOf(inst.type) == ir::kF16 ? 16 : 128);
      case Op::Clamp: return FirstUnlessPair(inst, 1, [](Bounds low, Bounds high) { return low.high <= high.low; });
      case Op::SmoothStep:
        return FirstUnlessPair(inst, 0, [](Bounds a, Bounds b) { return a.high < b.low || b.high < a.low; });
      case Op::ExtractBits:
      case Op::InsertBits:
        return FirstUnlessPair(inst, inst.arg_count - 2U,
                               [](Bounds offset, Bounds count) { return offset.high + count.high <= 32; });
      default: return SecondUnlessWithin(inst, 0, 127);
    }
  }

  const ir::Module& module_;
  Table<ValueId, uint32_t> positions_;  // From 1, in `bounds_`, for the instructions that look constant.
  PoolVector<LaneBounds> bounds_{module_.pool};
  PoolVector<Hidden> hidden_{module_.pool};
};

ValueId AtRunTime(ir::Builder& b, ValueId value) {
  const ir::TypeId type = b.TypeOf(value);
  const std::string name = StrCat({"runtime_", TypeText(b.module(), type)});
  return b.Call(b.Helper(name, type.index, [&] { return b.Param(type, "x"); }), {value});
}

}  // namespace

void HideConstants(ir::Module& module) {
  ConstantChecker checker(module);
  const PoolVector<Hidden>& hidden = checker.hidden();
  ir::FunctionList functions;
  for (const ir::FunctionId function : module.CalleesFirst()) {
    const size_t earlier = hidden.size();
    checker.Check(module.functions[function].body);
    if (hidden.size() != earlier) functions.push_back(function);
  }
  if (hidden.empty()) return;

  // The rewriter meets them in the same order, since none has blocks.
  ir::Builder builder(module);
  ir::Rewriter rewriter(builder);
  auto next = hidden.begin();
  for (const ir::FunctionId function : functions) {
    rewriter.Run(function, [&](ir::Builder& b, ValueId value) {
      if (next == hidden.end() || next->user != value) return value;
      const uint32_t operand = next++->operand;
      const ValueId call = AtRunTime(b, module.Arg(value, operand));
      module.Args(module[value])[operand] = call;
      return value;
    });
  }
}

}  // namespace tincture::lower
