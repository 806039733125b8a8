// Implements ir/evaluate.h. Integers are extended to 64 bits as their type says, and results are cut back to theirs.
#include "ir/evaluate.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace tincture::ir {
namespace {

using Folded = std::optional<uint64_t>;

uint64_t Extended(KnownScalar scalar) { return Extend(scalar.bits, scalar.type); }

bool IsLess(KnownScalar a, KnownScalar b) {
  return IsSignedInteger(a.type) ? static_cast<int64_t>(Extended(a)) < static_cast<int64_t>(Extended(b))
                                 : a.bits < b.bits;
}

uint64_t Magnitude(KnownScalar a) { return IsLess(a, {a.type, 0}) ? 0 - Extended(a) : a.bits; }

Folded EvaluateConversion(TypeId result, KnownScalar a) {
  if (result == a.type) return a.bits;
  if (IsFloat(a.type)) return std::nullopt;
  if (result == kBool) return a.bits != 0;
  if (IsInteger(result)) return Extended(a);
  const auto number = static_cast<int64_t>(Extended(a));
  if (result == kF32 && Magnitude(a) <= uint64_t{1} << std::numeric_limits<float>::digits) {
    return std::bit_cast<uint32_t>(static_cast<float>(number));
  }
  if (result == kF64 && Magnitude(a) <= uint64_t{1} << std::numeric_limits<double>::digits) {
    return std::bit_cast<uint64_t>(static_cast<double>(number));
  }
  return std::nullopt;
}

Folded EvaluateUnary(Op op, TypeId result, KnownScalar a) {
  if (op == Op::Convert) return EvaluateConversion(result, a);
  if (op == Op::Bitcast) return BitWidth(result) == BitWidth(a.type) ? Folded(a.bits) : std::nullopt;
  if (IsFloat(a.type)) return std::nullopt;
  switch (op) {
    case Op::Negate: return 0 - a.bits;
    case Op::Complement: return ~a.bits;
    case Op::Not: return a.bits == 0;
    case Op::Abs: return Magnitude(a);
    default: return std::nullopt;
  }
}

// Dividing by zero gives the dividend, with no remainder. So does the one quotient that overflows.
uint64_t EvaluateDivision(Op op, KnownScalar a, KnownScalar b) {
  if (b.bits == 0) return op == Op::Div ? a.bits : 0;
  const bool a_is_negative = IsLess(a, {a.type, 0});
  const bool is_negative = op == Op::Div ? a_is_negative != IsLess(b, {b.type, 0}) : a_is_negative;
  const uint64_t magnitude = op == Op::Div ? Magnitude(a) / Magnitude(b) : Magnitude(a) % Magnitude(b);
  const uint64_t result = is_negative ? 0 - magnitude : magnitude;
  const bool wraps = op == Op::FloorMod && magnitude != 0 && is_negative != IsLess(b, {b.type, 0});
  return wraps ? result + b.bits : result;
}

Folded EvaluateBinary(Op op, KnownScalar a, KnownScalar b) {
  if (IsFloat(a.type) || IsFloat(b.type)) return std::nullopt;
  const uint64_t count = b.bits % BitWidth(a.type);
  switch (op) {
    case Op::Add: return a.bits + b.bits;
    case Op::Sub: return a.bits - b.bits;
    case Op::Mul: return a.bits * b.bits;
    case Op::Div:
    case Op::Rem:
    case Op::FloorMod: return EvaluateDivision(op, a, b);
    case Op::And: return a.bits & b.bits;
    case Op::Or: return a.bits | b.bits;
    case Op::Xor: return a.bits ^ b.bits;
    case Op::ShiftLeft: return a.bits << count;
    case Op::ShiftRight: return IsLess(a, {a.type, 0}) ? ~(~Extended(a) >> count) : a.bits >> count;
    case Op::Equal: return a.bits == b.bits;
    case Op::NotEqual: return a.bits != b.bits;
    case Op::Less: return IsLess(a, b);
    case Op::LessEqual: return !IsLess(b, a);
    case Op::Greater: return IsLess(b, a);
    case Op::GreaterEqual: return !IsLess(a, b);
    case Op::Min: return std::min(a, b, IsLess).bits;
    case Op::Max: return std::max(a, b, IsLess).bits;
    default: return std::nullopt;
  }
}

Folded EvaluateTernary(Op op, KnownScalar a, KnownScalar b, KnownScalar c) {
  if (op == Op::Select) return c.bits != 0 ? b.bits : a.bits;
  if (op != Op::Clamp || !IsInteger(a.type)) return std::nullopt;
  return std::min(std::max(a, b, IsLess), c, IsLess).bits;
}

}  // namespace

std::optional<uint64_t> Evaluate(Op op, TypeId result, std::span<const KnownScalar> operands) {
  if (!IsScalar(result) || !std::ranges::all_of(operands, IsScalar, &KnownScalar::type)) return std::nullopt;
  Folded bits;
  if (operands.size() == 1) bits = EvaluateUnary(op, result, operands[0]);
  if (operands.size() == 2) bits = EvaluateBinary(op, operands[0], operands[1]);
  if (operands.size() == 3) bits = EvaluateTernary(op, operands[0], operands[1], operands[2]);
  if (!bits) return std::nullopt;
  return *bits & (result == kBool ? 1 : UINT64_MAX >> (64 - BitWidth(result)));
}

}  // namespace tincture::ir
