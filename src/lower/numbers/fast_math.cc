// Says with the older float controls what SPV_KHR_float_controls2 says, or a little more.
// Before: an entry point may have kFastMathDefault, and arithmetic may be marked kKeepsSpecialValues.
// After:  neither. Arithmetic that may not be fused or reordered is kPrecise, and an entry point whose arithmetic must
//         keep special values has kSignedZeroInfNanPreserve for that width.
#include <algorithm>
#include <vector>

#include "ir/numbers.h"
#include "lower/numbers/float_modes.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"

namespace tincture::lower {
namespace {

void KeepSpecialValues(ir::EntryPoint& entry_point, uint32_t bits, uint32_t source) {
  const ir::Mode mode = {.kind = ir::ModeKind::kSignedZeroInfNanPreserve, .bits = bits, .source = source};
  const auto is_same = [&](const ir::Mode& other) { return other.kind == mode.kind && other.bits == bits; };
  if (std::ranges::none_of(entry_point.modes, is_same)) entry_point.modes.push_back(mode);
}

}  // namespace

void ResolveFastMath(Module& module) {
  const auto has_default = [](const ir::EntryPoint& entry_point) {
    return entry_point.Find(ir::ModeKind::kFastMathDefault);
  };
  if (!module.MayHave(ir::Feature::kPreciseFloats) && std::ranges::none_of(module.entry_points, has_default)) return;
  for (ir::EntryPoint& entry_point : module.entry_points) {
    for (const ir::Mode& mode : std::vector(entry_point.modes)) {
      if (mode.kind == ir::ModeKind::kFastMathDefault &&
          (ir::FlagsOfFastMath(mode.fast_math) & ir::kKeepsSpecialValues) != 0) {
        KeepSpecialValues(entry_point, mode.bits, mode.source);
      }
    }
    std::erase_if(entry_point.modes, [](const ir::Mode& mode) {
      return mode.kind == ir::ModeKind::kFastMathDefault && (ir::FlagsOfFastMath(mode.fast_math) & ir::kPrecise) == 0;
    });
  }
  ForEachFloatOperation(module, [&](Inst& inst, FloatModes modes) {
    if (inst.op == Op::SubgroupScan) return;
    const uint32_t bits = BitWidth(IsFloat(ScalarOf(inst.type)) ? inst.type : module.TypeOf(module.Arg(inst, 0)));
    if (modes.Has(ir::ModeKind::kFastMathDefault, bits) && IsFloat(ScalarOf(inst.type)) && inst.op != Op::Convert) {
      inst.imm |= ir::kPrecise;
      module.contents.Add(ir::Feature::kPreciseFloats);
    }
    if ((inst.imm & ir::kKeepsSpecialValues) == 0) return;
    inst.imm &= ~ir::kKeepsSpecialValues;
    for (ir::EntryPoint& entry_point : module.entry_points) KeepSpecialValues(entry_point, bits, inst.source);
  });
  for (ir::EntryPoint& entry_point : module.entry_points) {
    std::erase_if(entry_point.modes, [](const ir::Mode& mode) { return mode.kind == ir::ModeKind::kFastMathDefault; });
  }
}

}  // namespace tincture::lower
