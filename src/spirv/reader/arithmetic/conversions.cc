// Implements conversions.h, and FromBits and ToBits. A double is computed as an f32, but its bits are a double's.
#include "spirv/reader/arithmetic/conversions.h"

#include <bit>

#include "spirv/reader/arithmetic/arithmetic.h"
#include "spirv/reader/arithmetic/int64.h"

namespace tincture::spirv {
namespace {

// In the high word of a double.
constexpr uint32_t kDoubleInfinity = 0x7FF00000;
constexpr uint32_t kDoubleExponentUnit = 1U << 20;
constexpr uint32_t kExtraBias = (1023 - 127) * kDoubleExponentUnit;
// In an f32.
constexpr uint32_t kSingleInfinity = 0x7F800000;
constexpr uint32_t kSingleNan = 0x7FC00000;
constexpr uint32_t kSmallestSingle = 0x00800000;
constexpr uint32_t kSignBit = 1U << 31;

// Rounds to nearest, ties to even. What would be subnormal becomes zero.
ValueId DoubleFromBits(const Calculator& e, ValueId bits) {
  ir::Builder& b = e.b;
  const ValueId low = b.Part(bits, 0);
  const ValueId size = b.Named(e(Op::And, {b.Part(bits, 1), ~kSignBit}), "size");
  const ValueId head = e(Op::ShiftLeft, {e(Op::Sub, {size, kExtraBias}), 3});
  const ValueId cut = b.Named(e(Op::Or, {head, e(Op::ShiftRight, {low, 29})}), "cut");
  const ValueId round_up = e(Op::Greater, {e(Op::Or, {e(Op::ShiftLeft, {low, 3}), e(Op::And, {cut, 1})}), kSignBit});
  ValueId result = e(Op::Add, {cut, e.FromBool(round_up)});
  result = e(Op::Select, {result, 0, e(Op::Less, {size, kExtraBias + kDoubleExponentUnit})});
  result =
      e(Op::Select, {result, kSingleInfinity, e(Op::GreaterEqual, {size, kExtraBias + (255 * kDoubleExponentUnit)})});
  result =
      e(Op::Select, {result, kSingleNan, e(Op::Greater, {e(Op::Or, {size, e(Op::Min, {low, 1})}), kDoubleInfinity})});
  return b.Reinterpret(e(Op::Or, {result, e(Op::And, {b.Part(bits, 1), kSignBit})}), ir::kF32);
}

ValueId DoubleToBits(const Calculator& e, ValueId x) {
  ir::Builder& b = e.b;
  const ValueId bits = b.Named(b.Reinterpret(x, ir::kU32), "bits");
  const ValueId size = b.Named(e(Op::And, {bits, ~kSignBit}), "size");
  const ValueId bias = e(Op::Select, {b.U32(kExtraBias), 2 * kExtraBias, e(Op::GreaterEqual, {size, kSingleInfinity})});
  const ValueId sign = b.Named(e(Op::And, {bits, kSignBit}), "sign_bit");
  const ValueId high = e(Op::Or, {e(Op::Add, {e(Op::ShiftRight, {size, 3}), bias}), sign});
  return e(Op::Select, {b.Construct(kWordPair, {e(Op::ShiftLeft, {bits, 29}), high}),
                        b.Construct(kWordPair, {b.U32(0), sign}), e(Op::Less, {size, kSmallestSingle})});
}

bool IsHalf(Numeric type) { return type.kind == Numeric::kFloat && type.bits == 16; }
bool HasBits(Numeric type) {
  const bool is_number = type.kind == Numeric::kInt || type.kind == Numeric::kFloat;
  return is_number && type.lanes - 1U < 4 && type.bits >= 8 && type.bits <= 64 && std::has_single_bit(type.bits);
}

// The bits of a scalar or vector, lowest first.
using Words = std::array<ValueId, 8>;

Words SplitIntoWords(Reader& r, ValueId value, Numeric type) {
  const Calculator e(r);
  const Calculator source(r, type);
  if (type.bits == 32) value = r.b.Reinterpret(value, ir::kU32);
  Words words;
  for (uint32_t i = 0; i < type.lanes; ++i) {
    const uint32_t at = i * type.bits / 32;
    const uint32_t shift = i * type.bits % 32;
    if (type.bits == 32) {
      words[at] = source.Lane(value, i);
    } else if (IsHalf(type) && i + 1 < type.lanes) {
      words[at] = e(Op::Pack2x16Float, {r.b.Convert(r.b.Slice(value, i++, 2), ir::kF32)});
    } else if (const ValueId bits = ToBits(r, source.Lane(value, i), OneLane(type)); type.bits == 64) {
      words[at] = r.b.Part(bits, 0);
      words[at + 1] = r.b.Part(bits, 1);
    } else {
      words[at] = shift == 0 ? bits : e(Op::Or, {words[at], e(Op::ShiftLeft, {bits, shift})});
    }
  }
  return words;
}

ValueId JoinWords(Reader& r, const Words& words, Numeric type) {
  const Calculator e(r);
  if (IsHalf(type) && type.lanes == 2) return r.b.Convert(e(Op::Unpack2x16Float, {words[0]}), ir::kF16);
  return Calculator(r, type).FromLanes([&](uint32_t i) {
    const uint32_t at = i * type.bits / 32;
    const uint32_t shift = i * type.bits % 32;
    if (type.bits == 64) return FromBits(r, r.b.Construct(kWordPair, {words[at], words[at + 1]}), OneLane(type));
    return FromBits(r, shift == 0 ? words[at] : e(Op::ShiftRight, {words[at], shift}), OneLane(type));
  });
}

}  // namespace

ValueId FromBits(Reader& r, ValueId bits, Numeric scalar) {
  const Calculator e(r);
  if (scalar.kind != Numeric::kFloat) return scalar.bits == 64 ? bits : Wrap(r, bits, scalar);
  if (scalar.bits == 64) return e.Call("double_from(bits)", DoubleFromBits, {bits});
  if (scalar.bits == 16) return r.b.Convert(r.b.Part(e(Op::Unpack2x16Float, {bits}), 0), ir::kF16);
  return r.b.Reinterpret(bits, ir::kF32);
}

ValueId ToBits(Reader& r, ValueId value, Numeric scalar) {
  const Calculator e(r);
  if (scalar.kind != Numeric::kFloat) return Resize(r, value, scalar, false, WithSign(scalar, false));
  if (scalar.bits == 64) return e.Call("double_to_bits(x)", DoubleToBits, {value});
  if (scalar.bits != 16) return r.b.Reinterpret(value, ir::kU32);
  const ValueId pair = r.b.Construct(ir::VectorOf(ir::kF32, 2), {r.b.Convert(value, ir::kF32), r.b.Zero(ir::kF32)});
  return e(Op::Pack2x16Float, {pair});
}

ValueId FloatToInteger(Reader& r, uint32_t operand, bool is_signed, uint32_t type) {
  const ValueId value = r.values.Of(operand);
  const Numeric to = r.binary.NumericType(type);
  if (!ir::IsFloat(r.b.TypeOf(value))) return r.errors.Invalid({r.binary.Quote(operand), " must be a float"});
  if (!to.is_wide_int()) return Wrap(r, r.b.Convert(value, is_signed ? ir::kI32 : ir::kU32), to);
  const Calculator wide(r, to);
  return wide.FromLanes(
      [&](uint32_t i) { return F32ToInt64(r, r.b.Convert(wide.Lane(value, i), ir::kF32), is_signed); });
}

ValueId IntegerToFloat(Reader& r, uint32_t operand, bool is_signed, uint32_t type) {
  const TypeId scalar = ir::ScalarOf(r.types.Of(type));
  const Calculator source(r, WithSign(r.binary.NumericOf(operand), is_signed));
  const ValueId value = IntegerAs(r, operand, is_signed, source.type);
  if (!source.type.is_wide_int()) return r.b.Convert(value, scalar);
  return r.b.Convert(source.FromLanes([&](uint32_t i) { return Int64ToF32(r, source.Lane(value, i), is_signed); }),
                     scalar);
}

ValueId CastBits(Reader& r, uint32_t operand, uint32_t type) {
  const TypeId result = r.types.Of(type);
  const ValueId value = r.values.Of(operand);
  const Numeric from = r.binary.NumericOf(operand);
  const Numeric to = r.binary.NumericType(type);
  if (from.bits == 32 && to.bits == 32) return r.b.Reinterpret(value, ir::ScalarOf(result));
  if (!HasBits(from) || !HasBits(to) || from.bits * from.lanes != to.bits * to.lanes) {
    return r.errors.Invalid(
        {"a bitcast of ", r.binary.Quote(operand), " must be between numbers of the same total width"});
  }
  if (from.bits == to.bits && from.kind == to.kind) {
    return from.kind == Numeric::kInt ? Resize(r, value, from, false, to) : value;
  }
  return JoinWords(r, SplitIntoWords(r, value, from), to);
}

}  // namespace tincture::spirv
