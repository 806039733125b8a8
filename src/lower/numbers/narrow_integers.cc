// Computes 8- and 16-bit integers in 32 bits.
// Before: no buffer's type holds one, and no Bitcast takes or gives one. There are no 64-bit integers.
// After:  each is an i32 or u32, extended as its sign says. An operation that may leave its range extends it again.
#include "ir/numbers.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/retype.h"
#include "lower/numbers/vocabulary.h"

namespace tincture::lower {
namespace {

constexpr TypeId WordOf(TypeId narrow) { return IsSignedInteger(narrow) ? kI32 : kU32; }

// The value of type `narrow` that has the low bits of these words.
ValueId Wrap(Builder& b, ValueId words, TypeId narrow) {
  const uint32_t width = BitWidth(narrow);
  const uint32_t mask = (1U << width) - 1;
  if (const std::optional<uint64_t> bits = b.module().SplatBits(words)) {
    return b.Bits(WithScalar(narrow, WordOf(narrow)), Extend(*bits & mask, narrow));
  }
  const ValueId cast = b.Convert(words, WordOf(narrow));
  if (IsSignedInteger(narrow)) return b.Emit(Op::ExtractBits, {cast, b.U32(0), b.U32(width)});
  return b.Emit(Op::And, {cast, b.Bits(b.TypeOf(cast), mask)});
}

bool MayLeaveRange(Op op, bool is_signed) {
  switch (op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Negate:
    case Op::Abs:
    case Op::ShiftLeft:
    case Op::InsertBits:
    case Op::SubgroupAdd:
    case Op::SubgroupInclusiveAdd:
    case Op::SubgroupExclusiveAdd:
    case Op::SubgroupMul:
    case Op::SubgroupInclusiveMul:
    case Op::SubgroupExclusiveMul: return true;
    case Op::Div: return is_signed;
    case Op::Complement:
    case Op::FirstLeadingBit:
    case Op::FirstTrailingBit: return !is_signed;
    default: return false;
  }
}

bool HoldsEveryValue(TypeId type, TypeId source) {
  if (!IsInteger(source)) return IsBool(source);
  return BitWidth(source) < BitWidth(type) && (IsSignedInteger(type) || !IsSignedInteger(source));
}

ValueId ConvertNarrow(Builder& b, const Operation& o) {
  if (!IsNarrowInteger(o.type)) return b.Convert(o.args[0], ScalarOf(o.type));
  const ValueId words = b.Convert(o.args[0], WordOf(o.type));
  return HoldsEveryValue(o.type, o.operand_type) ? words : Wrap(b, words, o.type);
}

ValueId LowerNarrow(Builder& b, const Operation& o) {
  if (o.op == Op::Convert) return ConvertNarrow(b, o);
  if (!IsNarrowInteger(o.type)) return o.value;
  if (o.op == Op::ReverseBits) {
    const ValueId count = b.Bits(WithScalar(o.type, kU32), 32 - BitWidth(o.type));
    return b.Emit(Op::ShiftRight, {b.Emit(o.op, o.Args()), count});
  }
  if (o.op == Op::CountOneBits && IsSignedInteger(o.type)) {
    return b.Convert(b.Emit(o.op, {Wrap(b, o.args[0], WithSign(o.type, false))}), kI32);
  }
  return MayLeaveRange(o.op, IsSignedInteger(o.type)) ? Wrap(b, b.Emit(o.op, o.Args()), o.type) : o.value;
}

}  // namespace

void LowerNarrowIntegers(Module& module) {
  if (!module.MayHave(ir::kHasNarrowInteger)) return;
  constexpr Retyping kToWords = {
      .flags = ir::kHasNarrowInteger,
      .new_type = [](Types&, TypeId type) { return WithScalar(type, WordOf(type)); },
      .mend_constant = [](Module&, Inst& inst) { inst.imm = static_cast<uint32_t>(Extend(inst.imm, inst.type)); }};
  Retype(module, kToWords, LowerNarrow);
}

}  // namespace tincture::lower
