// Replaces the integer operations that neither WGSL nor every Vulkan device has.
// Before: any integer operation, at any width.
// After:  no FloorMod, AddSat or Dot of integers. MulHigh is left only on u64, whose lowering does it best.
#include <array>
#include <bit>

#include "ir/numbers.h"
#include "lower/numbers/operation.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"
#include "polyfill/numbers.h"

namespace tincture::lower {
namespace {

ValueId FloorModOfIntegers(Builder& b, TypeId type, ValueId x, ValueId y) {
  const uint64_t known = b.module().SplatBits(y).value_or(0);
  if (std::has_single_bit(known) && known != SignBit(type)) return b.Emit(Op::And, {x, b.Bits(type, known - 1)});
  const auto formula = [&](ValueId dividend, ValueId divisor) {
    const ValueId rest = b.Named(b.Emit(Op::Rem, {dividend, divisor}), "rest");
    const ValueId signs_differ = b.Emit(Op::Less, {b.Emit(Op::Xor, {rest, divisor}), b.Zero(type)});
    const ValueId is_wrong = b.Emit(Op::And, {b.Emit(Op::NotEqual, {rest, b.Zero(type)}), signs_differ});
    return b.Emit(Op::Select, {rest, b.Emit(Op::Add, {rest, divisor}), is_wrong});
  };
  // An override may need it, where nothing can be called.
  if (!b.open_block()) return formula(x, y);
  const FunctionId helper = b.Helper("floor_mod", type.index, [&] {
    const ValueId dividend = b.Param(type, "a");
    return formula(dividend, b.Param(type, "b"));
  });
  return b.Call(helper, {x, y});
}

ValueId MultiplyHigh(Builder& b, TypeId type, ValueId x, ValueId y) {
  const uint32_t width = BitWidth(type);
  if (width < 32) {
    const TypeId word = ir::IntegerOf(IsSignedInteger(type), 32);
    const ValueId product = b.Emit(Op::Mul, {b.Convert(x, word), b.Convert(y, word)});
    return b.Convert(b.Emit(Op::ShiftRight, {product, b.Bits(WithScalar(type, kU32), width)}), ScalarOf(type));
  }
  const std::array factors = {b.Convert(x, ir::IntegerOf(false, width)), b.Convert(y, ir::IntegerOf(false, width))};
  const ValueId high = width == 64 ? b.Emit(Op::MulHigh, factors) : polyfill::kIntegers.Call(b, "mul_high", factors);
  if (!IsSignedInteger(type)) return high;
  return polyfill::kIntegers.Call(b, "signed_high", {b.Convert(high, ScalarOf(type)), x, y});
}

ValueId LowerIntegerOperation(Builder& b, const Operation& o) {
  const ValueId x = o.args[0];
  const ValueId y = o.args[1];
  if (!IsInteger(o.type)) return o.value;
  switch (o.op) {
    case Op::FloorMod: return FloorModOfIntegers(b, o.type, x, y);
    case Op::MulHigh: return MultiplyHigh(b, o.type, x, y);
    case Op::Dot: return ReduceLanes(b, Op::Add, b.Named(b.Emit(Op::Mul, {x, y}), "products"));
    case Op::AddSat:
      if (!IsSignedInteger(o.type)) return polyfill::kIntegers.Call(b, "add_saturating", {x, y});
      return polyfill::kIntegers.Call(b, "add_saturating_signed", {x, y, b.Bits(o.type, SignBit(o.type) - 1)});
    default: return o.value;
  }
}

}  // namespace

void LowerIntegerOperations(Module& module) {
  if (!module.MayHave(Op::FloorMod, Op::MulHigh, Op::AddSat, ir::Feature::kIntegerDot)) return;
  ReplaceOperations(module, LowerIntegerOperation);
}

}  // namespace tincture::lower
