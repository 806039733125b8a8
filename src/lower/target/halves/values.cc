// Computes with halves on a target that has none.
// Before: with Feature::kHalvesAsFloats, no buffer holds halves and no atomic takes one. A Bitcast is by lane.
// After:  each half is the f32 of the same value. Each result is rounded as a half is: to nearest, ties to even, with
//         subnormals and overflow. So is what comes in from the host or from another stage.
#include <algorithm>
#include <bit>

#include "base/half.h"
#include "ir/numbers.h"
#include "ir/rewrite.h"
#include "lower/numbers/retype.h"
#include "lower/target/passes.h"
#include "polyfill/numbers.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::TypeId;
using ir::ValueId;

// Scaling by a power of two is exact, and `round` ties to even. WGSL's quantizeToF16 promises too little.
constexpr polyfill::Library kHalfRounding("half-rounding", R"ir(
fn @round_to_half<T>(%x: T) -> T {
  %bits = Bitcast<like<T, u32>>(%x)
  %size = %bits & 0x7fffffff
  %exponent = Clamp(%bits & 0x7f800000, 0x38800000, 0x47800000)
  %rounded = Round(%x * Bitcast<T>(0x84000000 - %exponent)) * Bitcast<T>(%exponent - 0x05000000)
  %_beyond = Bitcast<T>((%bits ^ %size) | Max(%size, 0x7f800000))
  return Select(%rounded, %_beyond, %size >= 0x477ff000)
}
)ir");

bool IsHalf(TypeId type) { return ir::ScalarOf(type) == ir::kF16; }

void WidenConstant(ir::Module& /*module*/, ir::Inst& constant) {
  constant.imm = std::bit_cast<uint32_t>(HalfToFloat(constant.imm));
}

// The host may give an override any f32, so each use goes through a conversion to its own type, which will round.
void ConvertOverrides(ir::Module& module) {
  const auto is_half = [&](ValueId value) { return module[value].op == Op::Override && IsHalf(module.TypeOf(value)); };
  if (std::ranges::none_of(module.overrides, is_half, &ir::Override::value)) return;
  ir::Rewrite(module, [&](ir::Builder& b, ValueId user) {
    for (uint32_t i = 0; i < module[user].arg_count; ++i) {
      if (!is_half(module.Arg(user, i))) continue;
      const ValueId converted = b.Emit(Op::Convert, ir::kF16, {module.Arg(user, i)});
      module.Args(module[user])[i] = converted;
    }
    return user;
  });
}

class HalfArithmetic {
 public:
  ValueId Replace(ir::Builder& b, const Operation& o) {
    const ir::Module& module = b.module();
    const bool gives_half = IsHalf(o.type);
    if (o.op == Op::Convert) {
      const ValueId value = b.Convert(o.args[0], gives_half ? ir::kF32 : ir::ScalarOf(o.type));
      const bool is_exact = !gives_half || ir::IsBool(o.operand_type) || !b.open_block();
      return is_exact ? value : Narrowed(b, value, ir::RoundingOf(o.imm));
    }
    if (o.op == Op::Bitcast) {
      return gives_half ? FromBits(b, b.Convert(o.args[0], ir::kU32))
                        : b.Convert(ToBits(b, o.args[0]), ir::ScalarOf(o.type));
    }
    const bool comes_in = o.op == Op::Load && module[o.args[0]].space == ir::Space::kInput;
    const bool may_be_inexact = comes_in || ir::AccuracyOf(module, module[o.value]) >= ir::Accuracy::kRounded;
    if (!gives_half || !may_be_inexact || !b.open_block()) return o.value;
    return Rounded(b, b.Emit(o.op, b.TypeOf(o.value), o.Args(), o.imm));
  }

 private:
  ValueId Rounded(ir::Builder& b, ValueId value) {
    const TypeId type = b.TypeOf(value);
    if (ir::IsMatrix(type)) return FromParts(b, type, [&](uint32_t i) { return Rounded(b, b.Part(value, i)); });
    const ValueId rounded = kHalfRounding.Call(b, "round_to_half", {value});
    unrounded_[rounded.index] = value.index;
    return rounded;
  }

  ValueId Narrowed(ir::Builder& b, ValueId wide, ir::Rounding rounding) {
    if (rounding == ir::Rounding::kAny || rounding == ir::Rounding::kNearestEven) return Rounded(b, wide);
    return FromBits(b, polyfill::RoundedHalfBits(b, wide, rounding));
  }

  ValueId FromBits(ir::Builder& b, ValueId bits) {
    const ValueId half = polyfill::kHalves.Call(b, "half_from_bits", {bits});
    bits_[half.index] = bits.index;
    return half;
  }

  // A half that is only copied keeps its bits, and one that is stored at once is rounded once.
  ValueId ToBits(ir::Builder& b, ValueId half) const {
    if (const ValueId bits{bits_.Find(half.index)}) return bits;
    const ValueId unrounded{unrounded_.Find(half.index)};
    return polyfill::kHalves.Call(b, "half_to_bits", {unrounded ? unrounded : half});
  }

  NumberMap unrounded_;  // By rounded value: what was rounded.
  NumberMap bits_;       // By value: the bits that it was made from.
};

}  // namespace

void ComputeHalvesAsFloats(ir::Module& module) {
  if (!module.MayHave(ir::Feature::kHalvesAsFloats)) return;
  ConvertOverrides(module);
  HalfArithmetic arithmetic;
  Retype(module, {.flags = ir::kHasF16, .new_type = WithSingles, .mend_constant = WidenConstant},
         [&](ir::Builder& b, const Operation& operation) { return arithmetic.Replace(b, operation); });
}

}  // namespace tincture::lower
