// Says with the older float controls what SPV_KHR_float_controls2 says, or a little more.
// Before: an entry point may have kFastMathDefault, and arithmetic may be marked kKeepsSpecialValues.
// After:  neither. Arithmetic that may not be fused or reordered is kPrecise, and an entry point whose arithmetic must
//         keep special values has kSignedZeroInfNanPreserve for that width.
#include <algorithm>
#include <vector>

#include "ir/numbers.h"
#include "lower/numbers/float_modes.h"
#include "lower/numbers/passes.h"

namespace tincture::lower {
namespace {

using namespace ir;

void KeepSpecialValues(EntryPoint& entry_point, uint32_t bits, uint32_t source) {
  const Mode mode = {.kind = ModeKind::kSignedZeroInfNanPreserve, .bits = bits, .source = source};
  const auto is_same = [&](const Mode& other) { return other.kind == mode.kind && other.bits == bits; };
  if (std::ranges::none_of(entry_point.modes, is_same)) entry_point.modes.push_back(mode);
}

}  // namespace

void ResolveFastMath(Module& module) {
  const auto has_default = [](const EntryPoint& entry_point) { return entry_point.Find(ModeKind::kFastMathDefault); };
  if (!module.MayHave(Feature::kPreciseFloats) && std::ranges::none_of(module.entry_points, has_default)) return;
  for (EntryPoint& entry_point : module.entry_points) {
    for (const Mode& mode : std::vector(entry_point.modes)) {
      if (mode.kind == ModeKind::kFastMathDefault && (FlagsOfFastMath(mode.fast_math) & kKeepsSpecialValues) != 0) {
        KeepSpecialValues(entry_point, mode.bits, mode.source);
      }
    }
    std::erase_if(entry_point.modes, [](const Mode& mode) {
      return mode.kind == ModeKind::kFastMathDefault && (FlagsOfFastMath(mode.fast_math) & kPrecise) == 0;
    });
  }
  ForEachFloatOperation(module, [&](Inst& inst, FloatModes modes) {
    if (inst.op == Op::SubgroupScan) return;
    const uint32_t bits = BitWidth(IsFloat(ScalarOf(inst.type)) ? inst.type : module.TypeOf(module.Arg(inst, 0)));
    if (modes.Has(ModeKind::kFastMathDefault, bits) && IsFloat(ScalarOf(inst.type)) && inst.op != Op::Convert) {
      inst.imm |= kPrecise;
      module.contents.Add(Feature::kPreciseFloats);
    }
    if ((inst.imm & kKeepsSpecialValues) == 0) return;
    inst.imm &= ~kKeepsSpecialValues;
    for (EntryPoint& entry_point : module.entry_points) KeepSpecialValues(entry_point, bits, inst.source);
  });
  for (EntryPoint& entry_point : module.entry_points) {
    std::erase_if(entry_point.modes, [](const Mode& mode) { return mode.kind == ModeKind::kFastMathDefault; });
  }
}

}  // namespace tincture::lower
