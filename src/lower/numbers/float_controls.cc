// Honours an entry point's float controls where WebGPU's features can, and refuses them where they could change a
// result. SPIR-V keeps those for 16 and 32 bits as they are.
// Before: an entry point may have any float control but kFastMathDefault, and arithmetic may be marked
//         kKeepsSpecialValues.
// After:  a conversion that such a control governs has its Rounding.
//
// Emulated doubles keep subnormals and special values, and round to nearest. WGSL promises none of that for its own
// floats.
#include <algorithm>
#include <string_view>

#include "ir/numbers.h"
#include "lower/numbers/float_modes.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"

namespace tincture::lower {
namespace {

// Vulkan's lists of the operations that must respect these two modes.
bool ObeysSpecialValues(Op op) {
  const ir::OpInfo& info = Info(op);
  if (info.form != ir::Form::Special && info.form != ir::Form::Call) return op != Op::Rem;
  return info.effect == ir::Effect::Derivative || op == Op::Convert || op == Op::Dot || op == Op::OuterProduct ||
         op == Op::SubgroupMin || op == Op::SubgroupMax || op == Op::SubgroupScan;
}

bool ObeysFlushing(Op op) {
  const ir::Signature signature = Info(op).signature;
  const bool packs = signature == ir::Signature::Pack2 || signature == ir::Signature::Pack4;
  return !packs && Info(op).form != ir::Form::Relational && op != Op::Sign;
}

class FloatControls {
 public:
  FloatControls(Module& module, bool is_wgsl, Diagnostics& diagnostics)
      : module_(module), is_wgsl_(is_wgsl), diagnostics_(diagnostics) {}

  void Apply(Inst& inst, FloatModes modes) {
    const TypeId operand = ScalarOf(module_.TypeOf(module_.Arg(inst, 0)));
    const uint32_t from = inst.op == Op::Unpack2x16Float ? 16 : FloatWidth(operand);
    const uint32_t to = inst.op == Op::Pack2x16Float ? 16 : FloatWidth(ScalarOf(inst.type));
    const bool converts = inst.op == Op::Convert;
    // An integer is no subnormal, NaN or negative zero, and is the same whether a subnormal gave it or a zero.
    if (!converts || (!IsInteger(operand) && !IsInteger(inst.type))) {
      CheckValues(inst, modes, from);
      CheckValues(inst, modes, to);
    }
    if (to != 0 && from > to) {
      SetRounding(inst, modes, from, to);
    } else if (AccuracyOf(module_, inst) == ir::Accuracy::kRounded &&
               !(converts && to == 64 && BitWidth(operand) < 64)) {
      Refuse(inst, modes, ir::ModeKind::kRoundingModeRtz, to, "round toward zero");
      if (to != 64) Refuse(inst, modes, ir::ModeKind::kRoundingModeRte, to, "round to nearest");
    }
  }

 private:
  static uint32_t FloatWidth(TypeId scalar) { return IsFloat(scalar) ? BitWidth(scalar) : 0; }

  void CheckValues(const Inst& inst, FloatModes modes, uint32_t bits) {
    if (ObeysFlushing(inst.op)) Refuse(inst, modes, ir::ModeKind::kDenormFlushToZero, bits, "flush subnormals to zero");
    if (bits == 64) return;
    Refuse(inst, modes, ir::ModeKind::kDenormPreserve, bits, "keep subnormals");
    const ir::Mode special_values = {.kind = ir::ModeKind::kSignedZeroInfNanPreserve, .bits = bits};
    if (inst.op != Op::SubgroupScan && (inst.imm & ir::kKeepsSpecialValues) != 0) {
      modes.Add(special_values);
    } else if (!ObeysSpecialValues(inst.op)) {
      return;
    }
    Refuse(inst, modes, special_values.kind, bits, "keep signed zeros, infinities and NaNs");
  }

  void SetRounding(Inst& inst, FloatModes modes, uint32_t from, uint32_t to) {
    const bool nearest = modes.Has(ir::ModeKind::kRoundingModeRte, to);
    const bool toward_zero = modes.Has(ir::ModeKind::kRoundingModeRtz, to);
    const bool mode_suffices = !is_wgsl_ && from != 64 && inst.op == Op::Convert;
    if (ir::RoundingOf(inst.imm) != ir::Rounding::kAny || (!nearest && !toward_zero) || mode_suffices) return;
    if (nearest && toward_zero) {
      diagnostics_.Approximate(Approximation::kFloatControls, inst.source,
                               {"entry points that round in different ways share a conversion"},
                               {"translate one at a time, with --entry-point NAME"});
    }
    inst.imm |= static_cast<uint32_t>(nearest ? ir::Rounding::kNearestEven : ir::Rounding::kTowardZero);
    module_.contents.Add(ir::Feature::kRoundedConversions);
  }

  void Refuse(const Inst& inst, FloatModes modes, ir::ModeKind kind, uint32_t bits, std::string_view what) {
    if (!modes.Has(kind, bits) || reported_.Has(kind, bits) || (!is_wgsl_ && bits != 64)) return;
    reported_.Add(ir::Mode{.kind = kind, .bits = bits});
    diagnostics_.Approximate(Approximation::kFloatControls, inst.source,
                             {"WebGPU cannot promise to ", what, " in arithmetic on ", bits, "-bit floats"});
  }

  Module& module_;
  bool is_wgsl_;
  Diagnostics& diagnostics_;
  FloatModes reported_;
};

}  // namespace

void ApplyFloatControls(Module& module, const Options& options, Diagnostics& diagnostics) {
  const auto has_any = [](const ir::EntryPoint& entry_point) {
    return std::ranges::any_of(entry_point.modes, IsFloatControl, &ir::Mode::kind);
  };
  if (!module.MayHave(ir::Feature::kPreciseFloats) && std::ranges::none_of(module.entry_points, has_any)) return;
  FloatControls controls(module, options.format == Format::kWgsl, diagnostics);
  ForEachFloatOperation(module, [&](Inst& inst, FloatModes modes) { controls.Apply(inst, modes); });
}

}  // namespace tincture::lower
