// Implements integers.h.
#include "spirv/reader/arithmetic/integers.h"

#include <algorithm>
#include <bit>

namespace tincture::spirv {
namespace {

// Schoolbook multiplication of halves. No partial sum overflows.
ValueId UnsignedMultiplyHigh(const Calculator& e, ValueId a, ValueId b) {
  const uint32_t half = e.type.is_wide_int() ? 32 : 16;
  const int64_t mask = (int64_t{1} << half) - 1;
  const ValueId a_low = e.b.Named(e(Op::And, {a, mask}), "a_low");
  const ValueId a_high = e.b.Named(e(Op::ShiftRight, {a, half}), "a_high");
  const ValueId b_low = e.b.Named(e(Op::And, {b, mask}), "b_low");
  const ValueId b_high = e.b.Named(e(Op::ShiftRight, {b, half}), "b_high");
  const auto add_carry = [&](ValueId sum, ValueId lower) {
    return e(Op::Add, {sum, e(Op::ShiftRight, {lower, half})});
  };
  const ValueId lowest = e(Op::Mul, {a_low, b_low});
  const ValueId middle = e.b.Named(add_carry(e(Op::Mul, {a_high, b_low}), lowest), "middle");
  const ValueId other = e(Op::Add, {e(Op::Mul, {a_low, b_high}), e(Op::And, {middle, mask})});
  return add_carry(add_carry(e(Op::Mul, {a_high, b_high}), middle), other);
}

// Read as unsigned, a negative factor adds the other factor to the upper half.
ValueId SignedMultiplyHigh(const Calculator& e, ValueId a, ValueId b) {
  const Calculator bits(e.r, WithSign(e.type, false));
  const Operands factors = {Resize(e.r, a, e.type, false, bits.type), Resize(e.r, b, e.type, false, bits.type)};
  const ValueId high = Resize(e.r, MultiplyHigh(bits, factors[0], factors[1]), bits.type, false, e.type);
  const auto excess = [&](ValueId x, ValueId y) { return e(Op::Select, {0, y, e(Op::Less, {x, 0})}); };
  return e(Op::Sub, {e(Op::Sub, {high, excess(a, b)}), excess(b, a)});
}

ValueId FloorModOfIntegers(const Calculator& e, ValueId a, ValueId b) {
  const ValueId rest = e.b.Named(e(Op::Rem, {a, b}), "rest");
  const ValueId wrong_sign = e.b.Emit(Op::And, {e(Op::NotEqual, {rest, 0}), e(Op::Less, {e(Op::Xor, {rest, b}), 0})});
  return e(Op::Select, {rest, e(Op::Add, {rest, b}), wrong_sign});
}

ValueId AddSaturating(const Calculator& e, ValueId a, ValueId b) {
  const ValueId sum = e.b.Named(e(Op::Add, {a, b}), "sum");
  if (!e.type.is_signed) return e(Op::Select, {sum, -1, e(Op::Less, {sum, a})});
  const int64_t largest = INT64_MAX >> (64 - std::clamp<int>(e.type.bits, 8, 64));
  const ValueId overflowed = e(Op::Less, {e(Op::And, {e(Op::Xor, {a, sum}), e(Op::Xor, {b, sum})}), 0});
  return e(Op::Select, {sum, e(Op::Xor, {e(Op::ShiftRight, {a, e.type.bits - 1}), largest}), overflowed});
}

ValueId UnpackBytes(const Calculator& e, ValueId word) {
  return Calculator(e.r, IntegerOf(false, 32, 4)).FromLanes([&](uint32_t i) {
    return e(Op::ExtractBits, {word, 8 * i, 8});
  });
}

// A factor of a dot product as a vector of `to`. A scalar holds four bytes.
ValueId DotFactor(Reader& r, uint32_t id, bool is_signed, Numeric to) {
  if (r.binary.NumericOf(id).lanes > 1) return IntegerAs(r, id, is_signed, to);
  const ValueId word = IntegerAs(r, id, is_signed, IntegerOf(is_signed, 32));
  const ValueId bytes = Calculator(r).Call("unpack_bytes(word)", UnpackBytes, {word});
  return Resize(r, bytes, IntegerOf(is_signed, 8, 4), is_signed, to);
}

}  // namespace

ValueId MultiplyHigh(const Calculator& e, ValueId a, ValueId b) {
  if (!e.type.is_narrow_int()) {
    return e.Call("mul_high(a, b)", e.type.is_signed ? SignedMultiplyHigh : UnsignedMultiplyHigh, {a, b});
  }
  const Calculator words(e.r);
  return words(Op::ShiftRight, {words(Op::Mul, {a, b}), e.type.bits});
}

ValueId EmitSignedMod(Reader& r, Instruction inst) {
  const Numeric result = r.binary.NumericType(inst[1]);
  const Calculator e(r, WithSign(result, true));
  const ValueId a = IntegerAs(r, inst[3], true, e.type);
  const ValueId b = IntegerAs(r, inst[4], true, e.type);
  const ir::Inst divisor = r.module[b];
  const bool is_power_of_two =
      divisor.op == Op::Constant && std::has_single_bit(divisor.imm) && divisor.imm <= INT32_MAX;
  const ValueId rest =
      is_power_of_two ? e(Op::And, {a, divisor.imm - 1}) : e.Call("floor_mod(a, b)", FloorModOfIntegers, {a, b});
  return Resize(r, rest, e.type, true, result);
}

ValueId EmitExtendedArithmetic(Reader& r, Instruction inst) {
  const TypeId pair = r.types.Of(inst[1]);
  const Numeric member = r.binary.NumericOf(inst[3]);
  const bool is_signed = inst.op() == SpvOpSMulExtended;
  const Calculator e(r, WithSign(member, is_signed));
  const ValueId a = IntegerAs(r, inst[3], is_signed, e.type);
  const ValueId b = IntegerAs(r, inst[4], is_signed, e.type);
  ValueId low;
  ValueId high;
  if (inst.op() == SpvOpIAddCarry) {
    low = e(Op::Add, {a, b});
    high = e.FromBool(e(Op::Less, {low, a}));
  } else if (inst.op() == SpvOpISubBorrow) {
    low = e(Op::Sub, {a, b});
    high = e.FromBool(e(Op::Less, {a, b}));
  } else {
    low = e(Op::Mul, {a, b});
    high = MultiplyHigh(e, a, b);
  }
  return r.b.Construct(pair, {Resize(r, low, e.type, is_signed, member), Resize(r, high, e.type, is_signed, member)});
}

ValueId EmitIntegerDot(Reader& r, Instruction inst) {
  const bool accumulates = inst.op() >= SpvOpSDotAccSat;
  const uint32_t form = accumulates ? inst.op() - SpvOpSDotAccSat + SpvOpSDot : inst.op();
  const bool is_signed = form != SpvOpUDot;
  const Numeric result = r.binary.NumericType(inst[1]);
  const uint32_t lanes = r.binary.NumericOf(inst[3]).lanes;
  const Calculator vectors(r, IntegerOf(is_signed, result.bits, lanes > 1 ? lanes : 4));
  const Calculator e(r, OneLane(vectors.type));
  const ValueId products = vectors(Op::Mul, {DotFactor(r, inst[3], is_signed, vectors.type),
                                             DotFactor(r, inst[4], form == SpvOpSDot, vectors.type)});
  ValueId sum = vectors.Reduce(Op::Add, r.b.Named(products, "products"));
  if (accumulates) sum = e.Call("add_saturating(a, b)", AddSaturating, {sum, IntegerAs(r, inst[5], is_signed, e.type)});
  return Resize(r, sum, e.type, is_signed, result);
}

}  // namespace tincture::spirv
