// Replaces the float and matrix operations that WGSL lacks, or gives a looser meaning. SPIR-V has them all, so there
// only those on doubles go, which are about to be lowered.
// Before: any float operation.
// After:  no FloorMod, Inverse, OuterProduct or QuantizeToF16, no geometry on scalars, and no Ldexp or FrexpFract of
//         halves. IsNan, IsInf, NMin, NMax and NClamp are left only on doubles.
#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "ir/numbers.h"
#include "lower/numbers/operation.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"
#include "polyfill/numbers.h"

namespace tincture::lower {
namespace {

ValueId CallOnFloats(Builder& b, std::string_view name, Values args) { return polyfill::kFloats.Call(b, name, args); }

bool IsNeverNan(const Module& module, ValueId value, int depth = 3) {
  const Inst& inst = module[value];
  const std::span<const ValueId> args = module.Args(inst);
  switch (inst.op) {
    case Op::Zero: return true;
    case Op::Constant: return (inst.imm & ~SignBit(inst.type)) <= InfinityBits(inst.type);
    case Op::Convert: return !IsFloat(module.TypeOf(args[0]));
    case Op::Composite:
    case Op::Construct:
    case Op::Min:
    case Op::Max:
      return depth > 0 && std::ranges::all_of(args, [&](ValueId arg) { return IsNeverNan(module, arg, depth - 1); });
    default: return false;
  }
}

// `op` is Min or Max.
ValueId PickNumber(Builder& b, Op op, ValueId x, ValueId y) {
  if (IsNeverNan(b.module(), x)) {
    if (IsNeverNan(b.module(), y)) return b.Emit(op, {x, y});
    std::swap(x, y);
  } else if (!IsNeverNan(b.module(), y)) {
    return polyfill::NanMinOrMax(b, op, x, y);
  }
  return polyfill::NanBounded(b, op, x, y);
}

ValueId ClampNumber(Builder& b, ValueId x, ValueId low, ValueId high) {
  const Module& module = b.module();
  if (!IsNeverNan(module, low) || !IsNeverNan(module, high)) {
    return PickNumber(b, Op::Min, PickNumber(b, Op::Max, x, low), high);
  }
  if (IsNeverNan(module, x)) return b.Emit(Op::Clamp, {x, low, high});
  if (IsSplatOf(module, low, 0) && IsSplatOf(module, high, 1)) return polyfill::NanSaturate(b, x);
  return polyfill::NanClamp(b, x, low, high);
}

// A scalar is a vector along the x axis.
ValueId ScalarGeometry(Builder& b, const Operation& o) {
  if (o.op == Op::Normalize) return b.Emit(Op::Sign, o.Args());
  Operands args = o.args;
  for (uint32_t i = 0; i < (o.op == Op::FaceForward ? 3U : 2U); ++i) {
    args[i] = b.Construct(VectorOf(o.type, 2), {args[i], b.Zero(o.type)});
  }
  return b.Part(b.Emit(o.op, {args.data(), o.count}), 0);
}

ValueId InverseMatrix(Builder& b, const Operation& o) {
  constexpr std::array<std::string_view, 3> kBySize = {"inverse2x2", "inverse3x3", "inverse4x4"};
  return polyfill::kMatrices.Call(b, kBySize[b.module().types[o.type].count - 2], o.Args());
}

// WGSL says nothing of the fraction of a subnormal half, nor of a scale beyond a half's own exponents. Floats have
// room.
ValueId ScaleHalves(Builder& b, const Operation& o) {
  Operands args = {b.Convert(o.args[0], kF32)};
  if (o.op == Op::Ldexp) {
    const TypeId type = b.TypeOf(o.args[1]);
    args[1] = b.Emit(Op::Clamp, {o.args[1], b.Number(type, -64), b.Number(type, 64)});
  }
  return b.Convert(b.Emit(o.op, {args.data(), o.count}), kF16);
}

// Those that the lowering of doubles does better.
ValueId LowerNanOperation(Builder& b, const Operation& o) {
  const auto [x, y, z, unused] = o.args;
  switch (o.op) {
    case Op::IsNan: return CallOnFloats(b, "is_nan", {b.Convert(x, kF32)});
    case Op::IsInf: return CallOnFloats(b, "is_inf", {b.Convert(x, kF32)});
    case Op::NMin: return PickNumber(b, Op::Min, x, y);
    case Op::NMax: return PickNumber(b, Op::Max, x, y);
    case Op::NClamp: return ClampNumber(b, x, y, z);
    default: return o.value;
  }
}

ValueId LowerFloatOperation(Builder& b, const Operation& o) {
  const ValueId x = o.args[0];
  const ValueId y = o.args[1];
  switch (o.op) {
    case Op::FloorMod: return IsSplatOf(b.module(), y, 1) ? b.Emit(Op::Fract, {x}) : polyfill::FloatFloorMod(b, x, y);
    case Op::Inverse: return InverseMatrix(b, o);
    case Op::OuterProduct:
      return FromParts(b, o.type, [&](uint32_t i) { return b.Emit(Op::Scale, {x, b.Part(y, i)}); });
    case Op::QuantizeToF16: return CallOnFloats(b, "quantize_to_half", {x});
    case Op::Ldexp:
    case Op::FrexpFract: return ScalarOf(o.type) == kF16 ? ScaleHalves(b, o) : o.value;
    case Op::Normalize:
    case Op::FaceForward:
    case Op::Reflect:
    case Op::Refract: return IsScalar(o.type) ? ScalarGeometry(b, o) : o.value;
    default: return ScalarOf(o.operand_type) == kF64 ? o.value : LowerNanOperation(b, o);
  }
}

}  // namespace

void LowerFloatOperations(Module& module, const Options& options) {
  const bool is_wgsl = options.format == Format::kWgsl;
  const bool has_any = module.MayHave(Op::FloorMod, Op::Inverse, Op::OuterProduct, Op::QuantizeToF16, Op::IsNan,
                                      Op::IsInf, Op::NMin, Op::NMax, Op::NClamp, ir::Feature::kScalarGeometry) ||
                       (module.MayHave(Op::Ldexp, Op::FrexpFract) && module.MayHave(ir::kHasF16));
  if (!has_any || (!is_wgsl && !module.MayHave(ir::kHasF64))) return;
  ReplaceOperations(module, [&](Builder& b, const Operation& o) {
    const TypeId scalar = ScalarOf(o.operand_type);
    return (is_wgsl ? IsFloat(scalar) : scalar == kF64) ? LowerFloatOperation(b, o) : o.value;
  });
}

}  // namespace tincture::lower
