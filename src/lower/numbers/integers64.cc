// Computes 64-bit integers in pairs of words.
// Before: they are scalars. A Bitcast of one is to or from two 32-bit lanes. Subgroups only move them or combine their
//         bits, and MulHigh is unsigned.
// After:  each is a vec2u with the low word first, which has the same size and alignment.
#include <bit>

#include "ir/numbers.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/retype.h"
#include "lower/numbers/vocabulary.h"
#include "polyfill/numbers.h"

namespace tincture::lower {
namespace {

constexpr TypeId kWordPair = VectorOf(kU32, 2);

class PairArithmetic {
 public:
  // `type` is the one that the operands had.
  PairArithmetic(Builder& builder, TypeId type) : b(builder), is_signed_(IsSignedInteger(type)) {}

  // "None" for an operation that serves as it is, word by word.
  ValueId Apply(const Operation& o) {
    const auto [x, y, z, w] = o.args;
    switch (o.op) {
      case Op::Add: return Call("add_u64", {x, y});
      case Op::Sub: return Call("sub_u64", {x, y});
      case Op::Negate: return Call("sub_u64", {b.Zero(kWordPair), x});
      case Op::Mul: return Multiply(x, y);
      case Op::MulHigh: return Call("mul_high_u64", {x, y});
      case Op::Div: return is_signed_ ? Call("div_i64", {x, y}) : DivideUnsigned(o.op, x, y);
      case Op::Rem: return is_signed_ ? Call("rem_i64", {x, y}) : DivideUnsigned(o.op, x, y);
      case Op::ShiftLeft: return ShiftLeft(x, y);
      case Op::ShiftRight: return ShiftRight(x, y);
      case Op::Equal: return b.Emit(Op::All, {b.Emit(o.op, {x, y})});
      case Op::NotEqual: return b.Emit(Op::Any, {b.Emit(o.op, {x, y})});
      case Op::Less: return Less(x, y);
      case Op::Greater: return Less(y, x);
      case Op::LessEqual: return b.Not(Less(y, x));
      case Op::GreaterEqual: return b.Not(Less(x, y));
      case Op::Min: return Min(x, y);
      case Op::Max: return Max(x, y);
      case Op::Clamp: return Min(Max(x, y), z);
      case Op::Abs: return Call("abs_i64", {x});
      case Op::Sign: return Call("sign_i64", {x});
      case Op::CountOneBits: return FromWord(Call("count_bits_u64", {x}));
      case Op::ReverseBits: return b.Emit(o.op, {Pair({High(x), Low(x)})});
      case Op::FirstLeadingBit: return FromWord(Call(is_signed_ ? "leading_bit_i64" : "leading_bit_u64", {x}));
      case Op::FirstTrailingBit: return FromWord(Call("trailing_bit_u64", {x}));
      case Op::ExtractBits: return Call(is_signed_ ? "extract_bits_i64" : "extract_bits_u64", {x, y, z});
      case Op::InsertBits: return Call("insert_bits_u64", {x, y, z, w});
      default: return {};
    }
  }

  ValueId ConvertTo(ValueId pair, TypeId scalar) {
    if (IsInteger64(scalar)) return pair;
    if (scalar == kBool) return b.Emit(Op::Any, {b.Convert(pair, kBool)});
    return b.Convert(IsFloat(scalar) ? Call(is_signed_ ? "f32_from_i64" : "f32_from_u64", {pair}) : Low(pair), scalar);
  }

  ValueId ConvertFrom(ValueId value) {
    const TypeId type = b.TypeOf(value);
    if (IsFloat(type)) return Call(is_signed_ ? "f32_to_i64" : "f32_to_u64", {b.Convert(value, kF32)});
    return FromWord(b.Convert(value, IsSignedInteger(type) ? kI32 : kU32));
  }

 private:
  ValueId Call(std::string_view name, Values args) { return polyfill::kWords.Call(b, name, args); }
  ValueId Pair(Values words) { return b.Construct(kWordPair, words); }
  ValueId KnownPair(uint64_t bits) { return Pair({b.Constant(kU32, bits), b.Constant(kU32, bits >> 32)}); }
  ValueId Low(ValueId pair) { return b.Part(pair, 0); }
  ValueId High(ValueId pair) { return b.Part(pair, 1); }

  // What extends a word: copies of the sign bit for an i32, else zero.
  ValueId Fill(ValueId word) {
    return b.TypeOf(word) == kI32 ? b.Convert(b.Emit(Op::ShiftRight, {word, b.U32(31)}), kU32) : b.U32(0);
  }
  ValueId FromWord(ValueId word) { return Pair({b.Convert(word, kU32), Fill(word)}); }

  std::optional<uint64_t> KnownWord(ValueId pair, uint32_t index) const {
    const Inst& inst = b.module()[pair];
    if (inst.op == Op::Zero) return 0;
    if (!IsBuiltFromParts(inst.op) || inst.arg_count != 2) return std::nullopt;
    return b.module().ScalarBits(b.module().Arg(inst, index));
  }
  bool IsOneWord(ValueId pair) const { return KnownWord(pair, 1) == 0U; }

  ValueId Less(ValueId x, ValueId y) { return Call(is_signed_ ? "less_i64" : "less_u64", {x, y}); }
  ValueId Min(ValueId x, ValueId y) { return b.Emit(Op::Select, {x, y, Less(y, x)}); }
  ValueId Max(ValueId x, ValueId y) { return b.Emit(Op::Select, {x, y, Less(x, y)}); }

  ValueId Multiply(ValueId x, ValueId y) {
    return IsOneWord(x) && IsOneWord(y) ? Call("mul_wide", {Low(x), Low(y)}) : Call("mul_u64", {x, y});
  }

  ValueId DivideUnsigned(Op op, ValueId x, ValueId y) {
    if (const auto low = KnownWord(y, 0), high = KnownWord(y, 1); low && high) {
      const uint64_t divisor = *low | (*high << 32);
      if (std::has_single_bit(divisor)) {
        if (op == Op::Div) return ShiftRight(x, b.U32(static_cast<uint32_t>(std::countr_zero(divisor))));
        return b.Emit(Op::And, {x, KnownPair(divisor - 1)});
      }
      if (op == Op::Rem && divisor != 0 && divisor < (1U << 30)) {
        return FromWord(Call("rem_by_inverse", {x, Low(y), KnownPair(UINT64_MAX / divisor)}));
      }
    }
    const ValueId both = IsOneWord(y) ? Call("div_rem_u64_u32", {x, Low(y)}) : Call("div_rem_u64", {x, y});
    return b.Slice(both, op == Op::Div ? 0 : 2, 2);
  }

  // A word, shifted by what a constant count has beyond 32.
  ValueId ShiftAcross(Op op, ValueId word, uint64_t count) {
    return b.Convert(count == 32 ? word : b.Emit(op, {word, b.Constant(kU32, count % 32)}), kU32);
  }

  ValueId ShiftLeft(ValueId x, ValueId count) {
    const uint64_t known = b.module().ScalarBits(count).value_or(0);
    if (known < 32) return Call("shift_left_u64", {x, count});
    return Pair({b.U32(0), ShiftAcross(Op::ShiftLeft, Low(x), known)});
  }

  ValueId ShiftRight(ValueId x, ValueId count) {
    const uint64_t known = b.module().ScalarBits(count).value_or(0);
    if (known < 32) return Call(is_signed_ ? "shift_right_i64" : "shift_right_u64", {x, count});
    const ValueId top = b.Convert(High(x), is_signed_ ? kI32 : kU32);
    return Pair({ShiftAcross(Op::ShiftRight, top, known), Fill(top)});
  }

  Builder& b;
  bool is_signed_;
};

ValueId LowerInteger64(Builder& b, const Operation& o) {
  if (o.op == Op::Bitcast) return b.Bitcast(o.args[0], b.TypeOf(o.value));
  if (o.op == Op::Convert) {
    if (IsInteger64(o.operand_type)) return PairArithmetic(b, o.operand_type).ConvertTo(o.args[0], o.type);
    return PairArithmetic(b, o.type).ConvertFrom(o.args[0]);
  }
  const ValueId result = PairArithmetic(b, o.operand_type).Apply(o);
  return result ? result : o.value;
}

}  // namespace

void LowerIntegers64(Module& module) {
  if (!module.MayHave(ir::kHasInteger64)) return;
  Retype(module, {.flags = ir::kHasInteger64, .new_type = [](Types&, TypeId) { return kWordPair; }}, LowerInteger64);
}

}  // namespace tincture::lower
