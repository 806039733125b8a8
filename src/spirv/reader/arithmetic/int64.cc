// Implements int64.h. Throughout, `wide` computes on 64-bit integers and `e` on their words.
#include "spirv/reader/arithmetic/int64.h"

#include "spirv/reader/arithmetic/integers.h"

namespace tincture::spirv {
namespace {

constexpr Numeric kUnsigned64 = IntegerOf(false, 64);

ValueId LowWord(const Calculator& e, ValueId value) { return e.b.Part(value, 0); }
ValueId HighWord(const Calculator& e, ValueId value) { return e.b.Part(value, 1); }
ValueId WordPair(const Calculator& e, ir::Values words) { return e.b.Construct(kWordPair, words); }

// The high word, with the signedness of the whole.
ValueId TopWord(const Calculator& wide, ValueId value) {
  return wide.b.Convert(HighWord(wide, value), wide.type.is_signed ? ir::kI32 : ir::kU32);
}

ValueId HasSignBit(Reader& r, ValueId value) {
  const Calculator e(r);
  return e(Op::Less, {r.b.Convert(HighWord(e, value), ir::kI32), 0});
}

ValueId NegateIf(const Calculator& wide, ValueId value, ValueId condition) {
  return wide(Op::Select, {value, wide(Op::Negate, {value}), condition});
}

ValueId Add64(const Calculator& wide, ValueId a, ValueId b) {
  const Calculator e(wide.r);
  const ValueId low = e.b.Named(e(Op::Add, {LowWord(e, a), LowWord(e, b)}), "low");
  const ValueId carry = e.FromBool(e(Op::Less, {low, LowWord(e, a)}));
  return WordPair(e, {low, e(Op::Add, {e(Op::Add, {HighWord(e, a), HighWord(e, b)}), carry})});
}

ValueId Subtract64(const Calculator& wide, ValueId a, ValueId b) {
  const Calculator e(wide.r);
  const ValueId borrow = e.FromBool(e(Op::Less, {LowWord(e, a), LowWord(e, b)}));
  return e(Op::Sub, {e(Op::Sub, {a, b}), WordPair(e, {e.b.U32(0), borrow})});
}

ValueId Multiply64(const Calculator& wide, ValueId a, ValueId b) {
  const Calculator e(wide.r, IntegerOf(false, 32));
  const ValueId a_low = LowWord(e, a);
  const ValueId b_low = LowWord(e, b);
  const ValueId cross = e(Op::Add, {e(Op::Mul, {a_low, HighWord(e, b)}), e(Op::Mul, {HighWord(e, a), b_low})});
  return WordPair(e, {e(Op::Mul, {a_low, b_low}), e(Op::Add, {cross, MultiplyHigh(e, a_low, b_low)})});
}

ValueId Less64(const Calculator& wide, ValueId a, ValueId b) {
  const Calculator e(wide.r);
  return e(Op::Select, {e(Op::Less, {TopWord(wide, a), TopWord(wide, b)}), e(Op::Less, {LowWord(e, a), LowWord(e, b)}),
                        e(Op::Equal, {HighWord(e, a), HighWord(e, b)})});
}

// A word is shifted by the count modulo 32. The bits that cross between words move in two steps, so that a count of
// zero moves none.
ValueId ShiftLeft64(const Calculator& wide, ValueId a, ValueId count) {
  const Calculator e(wide.r);
  const ValueId low = e.b.Named(e(Op::ShiftLeft, {LowWord(e, a), count}), "low");
  const ValueId crossing = e(Op::ShiftRight, {e(Op::ShiftRight, {LowWord(e, a), 1}), e(Op::Complement, {count})});
  const ValueId high = e(Op::Or, {e(Op::ShiftLeft, {HighWord(e, a), count}), crossing});
  return e(Op::Select, {WordPair(e, {low, high}), WordPair(e, {e.b.U32(0), low}), e(Op::GreaterEqual, {count, 32})});
}

// What a right shift by 32 or more leaves in the high word.
ValueId FillWord(const Calculator& wide, ValueId a) {
  if (!wide.type.is_signed) return wide.b.U32(0);
  return wide.b.Convert(Calculator(wide.r)(Op::ShiftRight, {TopWord(wide, a), 31}), ir::kU32);
}

ValueId ShiftRight64(const Calculator& wide, ValueId a, ValueId count) {
  const Calculator e(wide.r);
  const ValueId high = e.b.Named(e.b.Convert(e(Op::ShiftRight, {TopWord(wide, a), count}), ir::kU32), "high");
  const ValueId crossing = e(Op::ShiftLeft, {e(Op::ShiftLeft, {HighWord(e, a), 1}), e(Op::Complement, {count})});
  const ValueId low = e(Op::Or, {e(Op::ShiftRight, {LowWord(e, a), count}), crossing});
  return e(Op::Select,
           {WordPair(e, {low, high}), WordPair(e, {high, FillWord(wide, a)}), e(Op::GreaterEqual, {count, 32})});
}

// Long division. It gives the quotient and the remainder side by side, which shift as one 128-bit number.
ValueId DivideUnsigned64(const Calculator& wide, ValueId a, ValueId divisor) {
  const Calculator e(wide.r);
  ir::Builder& b = e.b;
  constexpr TypeId kBoth = ir::VectorOf(ir::kU32, 4);
  const ValueId zero = b.U32(0);
  const ValueId are_short = e(Op::Equal, {e(Op::Or, {HighWord(e, a), HighWord(e, divisor)}), 0});
  b.If(are_short, b.MakeBlock([&] {
    const Operands words = {LowWord(e, a), LowWord(e, divisor)};
    b.Return(b.Construct(kBoth, {e.Apply(Op::Div, words), zero, e.Apply(Op::Rem, words), zero}));
  }));
  const ValueId state = b.Local(kBoth, "state");
  b.Store(state, b.Construct(kBoth, {a, zero, zero}));
  e.Repeat(b.U32(64), [&](ValueId) {
    const ValueId old = b.Load(state);
    const ValueId carries = b.Construct(kBoth, {zero, e(Op::ShiftRight, {b.Slice(old, 0, 3), 31})});
    const ValueId next = b.Named(e(Op::Or, {e(Op::ShiftLeft, {old, 1}), carries}), "shifted");
    const ValueId rest = b.Named(b.Slice(next, 2, 2), "rest");
    const ValueId reduced =
        b.Construct(kBoth, {e(Op::Or, {LowWord(e, next), 1}), HighWord(e, next), wide(Op::Sub, {rest, divisor})});
    b.Store(state, e(Op::Select, {reduced, next, wide(Op::Less, {rest, divisor})}));
  });
  return b.Load(state);
}

ValueId DivideSigned64(const Calculator& wide, ValueId a, ValueId b) {
  const ValueId size = Calculator(wide.r, kUnsigned64)(Op::Div, {wide(Op::Abs, {a}), wide(Op::Abs, {b})});
  return NegateIf(wide, wide.b.Named(size, "size"), HasSignBit(wide.r, wide(Op::Xor, {a, b})));
}

ValueId RemainderSigned64(const Calculator& wide, ValueId a, ValueId b) {
  const ValueId size = Calculator(wide.r, kUnsigned64)(Op::Rem, {wide(Op::Abs, {a}), wide(Op::Abs, {b})});
  return NegateIf(wide, wide.b.Named(size, "size"), HasSignBit(wide.r, a));
}

ValueId Abs64(const Calculator& wide, ValueId a) { return NegateIf(wide, a, HasSignBit(wide.r, a)); }

ValueId Sign64(const Calculator& wide, ValueId a) {
  return wide(Op::Select, {wide.FromBool(wide(Op::NotEqual, {a, 0})), -1, HasSignBit(wide.r, a)});
}

ValueId ExtractBits64(const Calculator& wide, ValueId a, ValueId offset, ValueId count) {
  const Calculator e(wide.r);
  const ValueId spare = e.b.Named(e(Op::Sub, {64, count}), "spare");
  const ValueId field = wide(Op::ShiftRight, {wide(Op::ShiftLeft, {a, e(Op::Sub, {spare, offset})}), spare});
  return wide(Op::Select, {field, 0, e(Op::Equal, {count, 0})});
}

ValueId InsertBits64(const Calculator& wide, ValueId a, ValueId bits, ValueId offset, ValueId count) {
  const ValueId mask = wide(Op::ShiftLeft, {wide(Op::ExtractBits, {-1, 0, count}), offset});
  const ValueId changed = wide(Op::Xor, {a, wide(Op::ShiftLeft, {bits, offset})});
  return wide(Op::Xor, {a, wide(Op::And, {changed, mask})});
}

// A word without the bit gives all ones, which loses both the unsigned minimum and the signed maximum.
ValueId FindBit64(const Calculator& wide, Op op, ValueId a) {
  const Calculator e(wide.r);
  const bool leading = op == Op::FirstLeadingBit;
  if (leading && wide.type.is_signed) a = e(Op::Xor, {a, e.b.Splat(FillWord(wide, a), 2)});
  const ValueId found = e.b.Convert(e(op, {a}), leading ? ir::kI32 : ir::kU32);
  const ValueId index = e(leading ? Op::Max : Op::Min, {LowWord(e, found), e(Op::Or, {HighWord(e, found), 32})});
  return Resize(e.r, index, IntegerOf(leading, 32), true, kUnsigned64);
}

// The bits that do not fit in a word leave a trace in its lowest bit, so that they still decide a tie.
ValueId UnsignedToF32(const Calculator& wide, ValueId a) {
  const Calculator e(wide.r);
  const ValueId excess = e.b.Named(e(Op::Add, {e(Op::FirstLeadingBit, {HighWord(e, a)}), 1}), "excess");
  const ValueId sticky = e(Op::Min, {e(Op::ExtractBits, {LowWord(e, a), 0, excess}), 1});
  const ValueId top = e(Op::Or, {LowWord(e, wide(Op::ShiftRight, {a, excess})), sticky});
  return e(Op::Ldexp, {e.b.Convert(top, ir::kF32), e.b.Convert(excess, ir::kI32)});
}

ValueId SignedToF32(const Calculator& wide, ValueId a) {
  const ValueId size = wide.b.Named(Int64ToF32(wide.r, wide(Op::Abs, {a}), false), "size");
  return NegateIf(Calculator(wide.r), size, HasSignBit(wide.r, a));
}

// Every step is exact.
ValueId UnsignedFromF32(const Calculator& wide, ValueId x) {
  const Calculator e(wide.r);
  const ValueId high = e.b.Named(e(Op::Trunc, {e(Op::Mul, {x, e.b.Number(ir::kF32, 0x1p-32)})}), "high");
  const ValueId low = e(Op::Sub, {x, e(Op::Mul, {high, int64_t{1} << 32})});
  return WordPair(e, {e.b.Convert(low, ir::kU32), e.b.Convert(high, ir::kU32)});
}

ValueId SignedFromF32(const Calculator& wide, ValueId x) {
  const Calculator e(wide.r);
  const ValueId size = e.b.Named(F32ToInt64(e.r, e(Op::Abs, {x}), false), "size");
  return NegateIf(wide, size, e(Op::Less, {x, 0}));
}

}  // namespace

ValueId ApplyInt64(Reader& r, Op op, bool is_signed, const Operands& operands) {
  const Calculator e(r);
  const Calculator wide(r, IntegerOf(is_signed, 64));
  const Calculator bits(r, kUnsigned64);  // For what signedness does not change.
  const auto [a, b, c, d] = operands;
  switch (op) {
    case Op::Add: return bits.Call("add(a, b)", Add64, {a, b});
    case Op::Sub: return bits.Call("sub(a, b)", Subtract64, {a, b});
    case Op::Mul: return bits.Call("mul(a, b)", Multiply64, {a, b});
    case Op::Div:
    case Op::Rem:
      if (!is_signed) return r.b.Slice(bits.Call("div_rem(a, b)", DivideUnsigned64, {a, b}), op == Op::Div ? 0 : 2, 2);
      return op == Op::Div ? wide.Call("div(a, b)", DivideSigned64, {a, b})
                           : wide.Call("rem(a, b)", RemainderSigned64, {a, b});
    case Op::ShiftLeft:
      if (IsConstantOf(r.module, b, 32)) return WordPair(e, {r.b.U32(0), LowWord(e, a)});
      return bits.Call("shift_left(a, count)", ShiftLeft64, {a, b});
    case Op::ShiftRight:
      if (IsConstantOf(r.module, b, 32)) return WordPair(e, {HighWord(e, a), FillWord(wide, a)});
      return wide.Call("shift_right(a, count)", ShiftRight64, {a, b});
    case Op::Equal: return e(Op::All, {e(op, {a, b})});
    case Op::NotEqual: return e(Op::Any, {e(op, {a, b})});
    case Op::Less: return wide.Call("less(a, b)", Less64, {a, b});
    case Op::Greater: return wide(Op::Less, {b, a});
    case Op::LessEqual: return r.b.Not(wide(Op::Less, {b, a}));
    case Op::GreaterEqual: return r.b.Not(wide(Op::Less, {a, b}));
    case Op::Min: return e(Op::Select, {a, b, wide(Op::Less, {b, a})});
    case Op::Max: return e(Op::Select, {a, b, wide(Op::Less, {a, b})});
    case Op::Clamp: return wide(Op::Min, {wide(Op::Max, {a, b}), c});
    case Op::Abs: return wide.Call("abs(a)", Abs64, {a});
    case Op::Sign: return wide.Call("sign(a)", Sign64, {a});
    case Op::CountOneBits:
      return WordPair(e, {Calculator(r, IntegerOf(false, 32, 2)).Reduce(Op::Add, e(op, {a})), r.b.U32(0)});
    case Op::ReverseBits: return e(op, {WordPair(e, {HighWord(e, a), LowWord(e, a)})});
    case Op::FirstLeadingBit:
    case Op::FirstTrailingBit: return FindBit64(wide, op, a);
    case Op::ExtractBits: return wide.Call("extract_bits(a, offset, count)", ExtractBits64, {a, b, c});
    case Op::InsertBits: return bits.Call("insert_bits(a, bits, offset, count)", InsertBits64, {a, b, c, d});
    default: return e.Apply(op, operands);  // Word by word.
  }
}

ValueId Int64ToF32(Reader& r, ValueId value, bool is_signed) {
  const Calculator wide(r, IntegerOf(is_signed, 64));
  return wide.Call("f32_from(a)", is_signed ? SignedToF32 : UnsignedToF32, {value});
}

ValueId F32ToInt64(Reader& r, ValueId value, bool is_signed) {
  const Calculator wide(r, IntegerOf(is_signed, 64));
  return wide.Call("f32_to(x)", is_signed ? SignedFromF32 : UnsignedFromF32, {value});
}

}  // namespace tincture::spirv
