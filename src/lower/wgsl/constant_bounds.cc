// Implements lower/wgsl/constant_bounds.h. It uses only arithmetic that is exact or correctly rounded, so that every
// platform hides the same operands.
#include "lower/wgsl/constant_bounds.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>

#include "ir/specialization.h"

namespace tincture::lower {
namespace {

using ir::Inst;
using ir::Op;
using ir::TypeId;

constexpr double kFloatError = 0x1p-8;  // Relative. More than a half's rounding, and than any builtin's error.

Bounds BoundsOfType(TypeId type) {
  const TypeId scalar = ScalarOf(type);
  if (scalar == ir::kBool) return {0, 1};
  if (scalar == ir::kI32) return {INT32_MIN, INT32_MAX};
  if (scalar == ir::kU32) return {0, UINT32_MAX};
  const double most = scalar == ir::kF16 ? 65504 : std::numeric_limits<float>::max();
  return {-most, most};
}

LaneBounds InEveryLane(Bounds range) { return {range, range, range, range}; }
Bounds Spanning(std::initializer_list<double> numbers) { return {std::min(numbers), std::max(numbers)}; }
Bounds Product(Bounds a, Bounds b) {
  return Spanning({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
}
Bounds Magnitude(Bounds a) { return {std::max({a.low, -a.high, 0.0}), std::max(-a.low, a.high)}; }

// Allows for rounding, and for a subnormal being flushed to zero. Nothing if it may overflow.
std::optional<Bounds> AsFloat(Bounds range, TypeId type) {
  const double least = ScalarOf(type) == ir::kF16 ? 0x1p-13 : 0x1p-125;
  range = {range.low - (std::abs(range.low) * kFloatError), range.high + (std::abs(range.high) * kFloatError)};
  if (range.low > 0 && range.low < least) range.low = 0;
  if (range.high < 0 && range.high > -least) range.high = 0;
  return Magnitude(range).high <= BoundsOfType(type).high ? std::optional(range) : std::nullopt;
}

// Operations that cannot fail, and whose bounds need no allowance. Nothing for any other.
std::optional<Bounds> Exact(const Inst& inst, Bounds a, Bounds b, Bounds c) {
  switch (inst.op) {
    case Op::Negate: return Bounds{-a.high, -a.low};
    case Op::Abs: return Magnitude(a);
    case Op::Min: return Bounds{std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::Max: return Bounds{std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::Clamp: return Bounds{b.low, c.high};
    case Op::Select: return Spanning({a.low, a.high, b.low, b.high});
    case Op::Trunc:
    case Op::Floor:
    case Op::Ceil:
    case Op::Round: return Bounds{std::floor(a.low), std::ceil(a.high)};
    case Op::Sign: return Bounds{-1, 1};
    case Op::Step: return Bounds{0, 1};
    case Op::Sin:
    case Op::Cos:
    case Op::Atan:
    case Op::Fract: return Bounds{-2, 2};
    case Op::Not:
    case Op::All:
    case Op::Any: return Bounds{0, 1};
    default: return Info(inst.op).form == ir::Form::Relational ? std::optional(Bounds{0, 1}) : std::nullopt;
  }
}

// Before rounding or wrapping.
std::optional<Bounds> Arithmetic(Op op, Bounds a, Bounds b) {
  if (op == Op::Add) return Bounds{a.low + b.low, a.high + b.high};
  if (op == Op::Sub) return Bounds{a.low - b.high, a.high - b.low};
  return op == Op::Mul || op == Op::Scale ? std::optional(Product(a, b)) : std::nullopt;
}

// Of an integer or a bool, before wrapping.
std::optional<Bounds> IntegerResult(const Inst& inst, Bounds a, Bounds b) {
  const Bounds any = BoundsOfType(inst.type);
  const bool are_natural = a.low >= 0 && b.low >= 0;
  switch (inst.op) {
    case Op::Convert: return IsBool(inst.type) ? any : a;
    case Op::Div: return are_natural ? Bounds{std::floor(a.low / b.high), std::floor(a.high / b.low)} : any;
    case Op::Rem: return are_natural ? Bounds{0, b.high - 1} : any;
    case Op::And: return b.low >= 0 ? Bounds{0, b.high} : any;
    case Op::ShiftRight: return are_natural ? Bounds{0, a.high} : any;
    case Op::ShiftLeft: {
      const Bounds shifted = {std::ldexp(a.low, static_cast<int>(b.low)), std::ldexp(a.high, static_cast<int>(b.high))};
      return are_natural && shifted.high <= any.high ? std::optional(shifted) : std::nullopt;
    }
    case Op::Or:
    case Op::Xor:
    case Op::Complement: return any;
    default: return Arithmetic(inst.op, a, b);
  }
}

// Before rounding.
std::optional<Bounds> FloatResult(Op op, Bounds a, Bounds b) {
  switch (op) {
    case Op::Convert: return a;
    case Op::Div:
      if (b.Holds(0)) return std::nullopt;
      return Spanning({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    case Op::Radians: return Product(a, {0.017, 0.018});
    case Op::Degrees: return Product(a, {57, 58});
    case Op::Sqrt: return a.low >= 0 ? std::optional(Bounds{std::sqrt(a.low), std::sqrt(a.high)}) : std::nullopt;
    case Op::InverseSqrt:
      return a.low > 0 ? std::optional(Bounds{1 / std::sqrt(a.high), 1 / std::sqrt(a.low)}) : std::nullopt;
    case Op::Log:
    case Op::Log2: return a.low > 0 ? std::optional(Bounds{-150, 128}) : std::nullopt;
    default: return Arithmetic(op, a, b);
  }
}

std::optional<Bounds> LaneResult(const Inst& inst, TypeId operand_type, Bounds a, Bounds b, Bounds c) {
  const Bounds any = BoundsOfType(inst.type);
  std::optional<Bounds> range = Exact(inst, a, b, c);
  if (IsFloat(inst.type)) {
    if (range) return range;
    range = FloatResult(inst.op, a, b);
    return range ? AsFloat(*range, inst.type) : std::nullopt;
  }
  if (!range && IsFloat(operand_type) && !IsBool(inst.type)) {
    const bool fits = inst.op == Op::Convert && a.IsWithin(any.low, any.high);
    return fits ? std::optional(Bounds{std::trunc(a.low), std::trunc(a.high)}) : std::nullopt;
  }
  if (!range) range = IntegerResult(inst, a, b);
  return range && !range->IsWithin(any.low, any.high) ? any : range;
}

// Of Length, Normalize or Dot, which add up products of lanes.
std::optional<Bounds> Geometric(const Inst& inst, uint32_t lanes, const LaneBounds& a, const LaneBounds& b) {
  Bounds sum;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    const double most = Magnitude(a[lane]).high * Magnitude(b[lane]).high;
    sum.low += inst.op == Op::Dot ? -most : Magnitude(a[lane]).low * Magnitude(a[lane]).low;
    sum.high += most;
  }
  const std::optional<Bounds> rounded = AsFloat(sum, inst.type);
  if (!rounded || inst.op == Op::Dot) return rounded;
  if (inst.op == Op::Length) return AsFloat({std::sqrt(rounded->low), std::sqrt(rounded->high)}, inst.type);
  return rounded->low > 0 ? std::optional(Bounds{-2, 2}) : std::nullopt;
}

// Of a Member, Index, Swizzle or Construct, which cannot fail.
LaneBounds Rearranged(const ir::Module& module, const Inst& inst, std::span<const LaneBounds> operands) {
  LaneBounds result = InEveryLane(BoundsOfType(inst.type));
  if (!IsScalarOrVector(inst.type) || !IsScalarOrVector(module.TypeOf(module.Arg(inst, 0)))) return result;
  if (inst.op == Op::Member) return InEveryLane(operands[0][inst.imm]);
  if (inst.op == Op::Index) return result;
  uint32_t count = 0;
  if (inst.op == Op::Swizzle) {
    for (; count < Lanes(inst.type); ++count) result[count] = operands[0][(inst.imm >> (2 * count)) & 3];
  } else {
    for (uint32_t i = 0; i < inst.arg_count; ++i) {
      for (uint32_t lane = 0; lane < Lanes(module.TypeOf(module.Arg(inst, i))); ++lane) {
        result[count++] = operands[i][lane];
      }
    }
  }
  std::fill(result.begin() + count, result.end(), result[count - 1]);
  return result;
}

}  // namespace

std::optional<LaneBounds> BoundsOfLeaf(const ir::Module& module, ir::ValueId leaf) {
  const Inst& inst = module[leaf];
  if (inst.op == Op::Override || !IsScalarOrVector(inst.type)) return InEveryLane(BoundsOfType(inst.type));
  LaneBounds ranges;
  if (inst.op == Op::Zero) return ranges;
  const uint32_t lanes = Lanes(inst.type);
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    const Inst& scalar = lanes > 1 ? module[module.Arg(inst, lane)] : inst;
    const double number = NumberOfBits(scalar.imm, scalar.type);
    if (!std::isfinite(number)) return std::nullopt;
    const bool may_be_flushed = scalar.type == ir::kF32 && std::abs(number) < std::numeric_limits<float>::min();
    ranges[lane] = Spanning({number, may_be_flushed ? 0 : number});
  }
  std::fill(ranges.begin() + lanes, ranges.end(), ranges[lanes - 1]);
  return ranges;
}

std::optional<LaneBounds> BoundsOfResult(const ir::Module& module, const Inst& inst,
                                         std::span<const LaneBounds> operands) {
  if (IsStep(inst.op) || inst.op == Op::Swizzle || inst.op == Op::Construct) return Rearranged(module, inst, operands);
  if (inst.op == Op::Transpose) return operands[0];
  const TypeId operand_type = module.TypeOf(module.Arg(inst, 0));
  if (!IsScalarOrVector(inst.type) || !IsScalarOrVector(operand_type)) return std::nullopt;
  const LaneBounds& a = operands[0];
  const LaneBounds& b = operands[std::min<size_t>(1, operands.size() - 1)];
  if (inst.op == Op::Length || inst.op == Op::Normalize || inst.op == Op::Dot) {
    const std::optional<Bounds> range = Geometric(inst, Lanes(operand_type), a, b);
    return range ? std::optional(InEveryLane(*range)) : std::nullopt;
  }
  LaneBounds result;
  const uint32_t lanes = Lanes(inst.type);
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    const std::optional<Bounds> range = LaneResult(inst, operand_type, a[lane], b[lane], operands.back()[lane]);
    if (!range) return std::nullopt;
    result[lane] = *range;
  }
  std::fill(result.begin() + lanes, result.end(), result[lanes - 1]);
  return result;
}

}  // namespace tincture::lower
