// Computes doubles exactly, in integer arithmetic on their bits.
// Before: they are scalars, and what is done to them is in the tables below.
// After:  each is a u64, and no entry point has a float control for them.
#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "ir/numbers.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/retype.h"
#include "lower/numbers/vocabulary.h"
#include "polyfill/numbers.h"

namespace tincture::lower {
namespace {

struct DoubleHelper {
  Op op;
  std::string_view name;
};

// Each takes the operation's operands.
constexpr auto kDoubleHelpers = std::to_array<DoubleHelper>({
    {Op::Add, "add_f64"},
    {Op::Sub, "sub_f64"},
    {Op::Mul, "mul_f64"},
    {Op::Div, "div_f64"},
    {Op::Rem, "rem_f64"},
    {Op::Fma, "fma_f64"},
    {Op::FusedFma, "fma_f64"},
    {Op::Sqrt, "sqrt_f64"},
    {Op::InverseSqrt, "inverse_sqrt_f64"},
    {Op::Equal, "equal_f64"},
    {Op::Less, "less_f64"},
    {Op::LessEqual, "less_equal_f64"},
    {Op::IsNan, "is_nan_f64"},
    {Op::IsInf, "is_inf_f64"},
    {Op::Min, "min_f64"},
    {Op::NMin, "min_f64"},
    {Op::Max, "max_f64"},
    {Op::NMax, "max_f64"},
    {Op::Clamp, "clamp_f64"},
    {Op::NClamp, "clamp_f64"},
    {Op::Sign, "sign_f64"},
    {Op::Step, "step_f64"},
    {Op::Mix, "mix_f64"},
    {Op::SmoothStep, "smoothstep_f64"},
    {Op::Round, "round_f64"},
    {Op::Trunc, "trunc_f64"},
    {Op::Floor, "floor_f64"},
    {Op::Ceil, "ceil_f64"},
    {Op::Fract, "fract_f64"},
    {Op::ModfFract, "modf_fract_f64"},
    {Op::ModfWhole, "trunc_f64"},
    {Op::FrexpFract, "frexp_fract_f64"},
    {Op::FrexpExp, "frexp_exp_f64"},
    {Op::Ldexp, "ldexp_f64"},
});

ValueId CallOnDoubles(Builder& b, std::string_view name, Values args) { return polyfill::kDoubles.Call(b, name, args); }

ValueId ConvertToDouble(Builder& b, ValueId value) {
  const TypeId type = b.TypeOf(value);
  if (IsFloat(type)) return CallOnDoubles(b, "f64_from_f32", {b.Convert(value, kF32)});
  if (type == kBool) return b.Emit(Op::Select, {b.Zero(kU64), b.Constant(kU64, EncodeNumber(kF64, 1)), value});
  if (IsSignedInteger(type)) return CallOnDoubles(b, "f64_from_i64", {b.Convert(value, ir::kI64)});
  return CallOnDoubles(b, "f64_from_u64", {b.Convert(value, kU64)});
}

// As the helpers number them.
uint32_t RoundingNumber(ir::Rounding rounding) {
  switch (rounding) {
    case ir::Rounding::kTowardZero: return 1;
    case ir::Rounding::kUp: return 2;
    case ir::Rounding::kDown: return 3;
    default: return 0;
  }
}

ValueId ConvertFromDouble(Builder& b, const Operation& o) {
  const ValueId x = o.args[0];
  if (o.type == kF64) return x;
  if (o.type == kBool) return b.Not(CallOnDoubles(b, "is_zero_f64", {x}));
  if (IsInteger(o.type)) return b.Convert(CallOnDoubles(b, "f64_to_integer", {x}), o.type);
  const uint32_t width = BitWidth(o.type);
  const ValueId bits = CallOnDoubles(
      b, "narrow_f64", {x, b.U32(width), b.U32(FractionBits(o.type)), b.U32(RoundingNumber(ir::RoundingOf(o.imm)))});
  return b.Bitcast(b.Convert(bits, ir::IntegerOf(false, width)), o.type);
}

ValueId LowerDouble(Builder& b, const Operation& o, Diagnostics& diagnostics) {
  const ValueId x = o.args[0];
  const ValueId y = o.args[1];
  switch (o.op) {
    case Op::Bitcast: return b.Bitcast(x, b.TypeOf(o.value));
    case Op::Convert: return o.operand_type == kF64 ? ConvertFromDouble(b, o) : ConvertToDouble(b, x);
    case Op::Negate: return b.Emit(Op::Xor, {x, b.Constant(kU64, SignBit(kF64))});
    case Op::Abs: return b.Emit(Op::And, {x, b.Constant(kU64, ~SignBit(kF64))});
    case Op::NotEqual: return b.Not(CallOnDoubles(b, "equal_f64", {x, y}));
    case Op::Greater: return CallOnDoubles(b, "less_f64", {y, x});
    case Op::GreaterEqual: return CallOnDoubles(b, "less_equal_f64", {y, x});
    default: break;
  }
  const auto helper = std::ranges::find(kDoubleHelpers, o.op, &DoubleHelper::op);
  if (helper != kDoubleHelpers.end()) return CallOnDoubles(b, helper->name, o.Args());
  if (Info(o.op).signature != ir::Signature::Float) return o.value;
  diagnostics.Invalid(b.source(), {"GLSL.std.450's ", Info(o.op).name, " takes only 16- and 32-bit floats"});
  return x;
}

}  // namespace

void LowerDoubles(Module& module, Diagnostics& diagnostics) {
  for (ir::EntryPoint& entry_point : module.entry_points) {
    std::erase_if(entry_point.modes, [](const ir::Mode& mode) { return mode.bits == 64; });
  }
  if (!module.MayHave(ir::kHasF64)) return;
  Retype(module, {.flags = ir::kHasF64, .new_type = [](Types&, TypeId) { return kU64; }},
         [&](Builder& b, const Operation& o) { return LowerDouble(b, o, diagnostics); });
}

}  // namespace tincture::lower
