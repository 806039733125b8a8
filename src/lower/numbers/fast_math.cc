// Moves an entry point's default for fast math onto its instructions.
// Before: an entry point may have kFastMathDefault.
// After:  none has. The arithmetic that it governed is marked kPrecise and kKeepsSpecialValues, as far as it forbade.
#include <algorithm>
#include <vector>

#include "ir/numbers.h"
#include "lower/numbers/float_modes.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"

namespace tincture::lower {

void ResolveFastMath(Module& module) {
  const auto is_default = [](const ir::Mode& mode) { return mode.kind == ir::ModeKind::kFastMathDefault; };
  const auto has_default = [&](const ir::EntryPoint& entry) { return std::ranges::any_of(entry.modes, is_default); };
  if (std::ranges::none_of(module.entry_points, has_default)) return;
  ForEachFloatOperation(module, [&](Inst& inst, FloatModes modes) {
    const TypeId operand = ScalarOf(module.TypeOf(module.Arg(inst, 0)));
    if (inst.op == Op::SubgroupScan || !IsFloat(operand)) return;
    const bool may_fuse = IsFloat(ScalarOf(inst.type)) && inst.op != Op::Convert;
    inst.imm |= modes.DefaultFlags(BitWidth(operand)) & ~(may_fuse ? 0 : ir::kPrecise);
  });
  module.contents.Add(ir::Feature::kPreciseFloats);
  for (ir::EntryPoint& entry_point : module.entry_points) std::erase_if(entry_point.modes, is_default);
}

}  // namespace tincture::lower
