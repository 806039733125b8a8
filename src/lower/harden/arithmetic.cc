// Gives WGSL's results to the arithmetic that SPIR-V leaves undefined for some operands, at every width.
//
// Before: a divisor may be zero, a shift or bit field past the width, a float too large for its integer, and the bounds
//         of a clamp crossed.
// After:  none is, and no Rem is signed. What is provably harmless has no guard.
#include <algorithm>
#include <cmath>
#include <optional>

#include "ir/analysis/ranges.h"
#include "ir/numbers.h"
#include "ir/rewrite.h"
#include "ir/specialization.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"

namespace tincture::lower {
namespace harden {
namespace {

using ir::Builder;
using ir::Op;
using ir::TypeId;
using ir::ValueId;

ValueId BuildDivision(Builder& b, Op op, TypeId type) {
  const ValueId lhs = b.Param(type, "lhs");
  return DivideAny(b, op, lhs, b.Param(type, "rhs"));
}

ValueId GuardDivision(Builder& b, ValueId value, ir::Range divisor) {
  const ir::Inst inst = b.module()[value];
  if (!IsInteger(inst.type)) return value;
  if (const std::optional<uint64_t> bits = b.module().SplatBits(inst.second()); bits && IsInteger64(inst.type)) {
    divisor.low = divisor.high = static_cast<int64_t>(*bits);
  }
  if (!divisor.Holds(0) && !divisor.Holds(-1)) {
    if (inst.op == Op::Div || !IsSignedInteger(inst.type)) return value;
    return InPlaceOf(b.module(), value, Divide(b, inst.op, inst.first(), inst.second()));
  }
  const ir::FunctionId helper = b.Helper(inst.op == Op::Div ? "tint_div" : "tint_mod", kVariant | inst.type.index,
                                         [&] { return BuildDivision(b, inst.op, inst.type); });
  return InPlaceOf(b.module(), value, b.Call(helper, {inst.first(), inst.second()}));
}

void GuardShift(Builder& b, ValueId value, ir::Range range) {
  const uint32_t last = BitWidth(b.TypeOf(value)) - 1;
  if (range.IsWithin(0, last)) return;
  const ValueId count = b.module().Arg(value, 1);
  SetOperand(b.module(), value, 1, b.Emit(Op::And, {count, b.Bits(b.TypeOf(count), last)}));
}

void GuardBitField(Builder& b, ValueId value) {
  ir::Module& module = b.module();
  const uint32_t first = module[value].arg_count - 2U;
  const uint32_t bits = BitWidth(module.TypeOf(value));
  ValueId offset = module.Arg(value, first);
  ValueId count = module.Arg(value, first + 1);
  if (module[offset].op == Op::Constant && module[count].op == Op::Constant) {
    const uint32_t start = std::min(module[offset].imm, bits);
    offset = b.U32(start);
    count = b.U32(std::min(module[count].imm, bits - start));
  } else {
    const ValueId width = b.U32(bits);
    offset = b.Emit(Op::Min, {offset, width});
    count = b.Emit(Op::Min, {count, b.Emit(Op::Sub, {width, offset})});
  }
  SetOperand(module, value, first, offset);
  SetOperand(module, value, first + 1, count);
}

// The bounds are the last integers that the float type holds too. NaN fails the first test.
ValueId BuildConversion(Builder& b, TypeId from, TypeId to) {
  constexpr double kLargestHalf = 65504;
  const int magnitude = static_cast<int>(BitWidth(to)) - (IsSignedInteger(to) ? 1 : 0);
  const int precision = static_cast<int>(FractionBits(from)) + 1;
  double lowest = IsSignedInteger(to) ? -std::ldexp(1.0, magnitude) : 0;
  double highest = std::ldexp(1.0, magnitude) - std::ldexp(1.0, std::max(magnitude - precision, 0));
  if (BitWidth(from) == 16) {
    lowest = std::max(lowest, -kLargestHalf);
    highest = std::min(highest, kLargestHalf);
  }
  ValueId value = b.Param(from, "value");
  const ValueId low = b.Number(from, lowest);
  const ValueId high = b.Number(from, highest);
  value = b.Emit(Op::Select, {low, value, b.Emit(Op::GreaterEqual, {value, low})});
  value = b.Emit(Op::Select, {high, value, b.Emit(Op::LessEqual, {value, high})});
  return b.Emit(Op::Convert, to, {value});
}

ValueId GuardConversion(Builder& b, ValueId value) {
  const ir::Inst inst = b.module()[value];
  const TypeId from = b.TypeOf(inst.first());
  if (!IsFloat(from) || !IsInteger(inst.type)) return value;
  const ir::FunctionId helper = b.Helper(StrCat({"tint_to_", ScalarName(inst.type)}), kVariant | from.index,
                                         [&] { return BuildConversion(b, from, inst.type); });
  return InPlaceOf(b.module(), value, b.Call(helper, {inst.first()}));
}

// Of a lane of a constant, if a double holds it exactly.
std::optional<double> LaneNumber(const ir::Module& module, ValueId value, uint32_t lane) {
  if (module[value].op == Op::Zero) return 0;
  if (module[value].op == Op::Composite && IsVector(module.TypeOf(value))) value = module.Arg(value, lane);
  const TypeId type = module.TypeOf(value);
  const std::optional<uint64_t> bits = module.ScalarBits(value);
  if (!bits || IsInteger64(type)) return std::nullopt;
  return NumberOfBits(*bits, type);
}

ValueId GuardClamp(Builder& b, ValueId value) {
  ir::Module& module = b.module();
  const ValueId low = module.Arg(value, 1);
  const ValueId high = module.Arg(value, 2);
  for (uint32_t lane = 0; lane < Lanes(module.TypeOf(value)); ++lane) {
    const std::optional<double> from = LaneNumber(module, low, lane);
    const std::optional<double> to = LaneNumber(module, high, lane);
    if (from && to && *from <= *to) continue;
    return InPlaceOf(module, value, b.Emit(Op::Min, {b.Emit(Op::Max, {module.Arg(value, 0), low}), high}));
  }
  return value;
}

}  // namespace
}  // namespace harden

void GuardArithmetic(ir::Module& module) {
  using ir::Op;
  bool needs_ranges = false;
  bool has_others = false;
  for (const ir::Inst& inst : module.insts) {
    if (inst.op == Op::Div || inst.op == Op::Rem || Info(inst.op).signature == ir::Signature::Shift) {
      needs_ranges |= IsInteger(inst.type);
    } else if (inst.op == Op::Convert) {
      has_others |= IsInteger(inst.type) && IsFloat(module.TypeOf(inst.first()));
    } else {
      has_others |= inst.op == Op::Clamp || inst.op == Op::ExtractBits || inst.op == Op::InsertBits;
    }
  }
  if (!needs_ranges && !has_others) return;
  std::optional<ir::Ranges> ranges;
  if (needs_ranges) ranges.emplace(module);
  const auto last_operand = [&](ir::ValueId value) { return ranges ? ranges->OfLastOperand(value) : ir::Range{}; };
  Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    switch (module[value].op) {
      case Op::Div:
      case Op::Rem: return harden::GuardDivision(b, value, last_operand(value));
      case Op::ShiftLeft:
      case Op::ShiftRight: harden::GuardShift(b, value, last_operand(value)); return value;
      case Op::ExtractBits:
      case Op::InsertBits: harden::GuardBitField(b, value); return value;
      case Op::Convert: return harden::GuardConversion(b, value);
      case Op::Clamp: return harden::GuardClamp(b, value);
      default: return value;
    }
  });
}

}  // namespace tincture::lower
