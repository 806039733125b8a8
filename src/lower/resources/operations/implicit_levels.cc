// Samples at level 0 where there are no derivatives. Vulkan forbids an implicit level there, but compilers write one.
// Before: any stage may have an ImageSample.
// After:  only fragment shaders do, and compute shaders with derivative groups.
#include <algorithm>
#include <string>
#include <utility>

#include "ir/analysis/reach.h"
#include "ir/image.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {

void ReplaceImplicitLevels(ir::Module& module, Diagnostics& diagnostics) {
  ir::Stages with_derivatives = StageBit(ir::Stage::kFragment);
  if (module.MayHave(ir::Feature::kComputeDerivatives)) with_derivatives |= StageBit(ir::Stage::kCompute);
  const auto has_derivatives = [&](const ir::EntryPoint& entry) {
    return (StageBit(entry.stage) & with_derivatives) != 0;
  };
  if (!module.MayHave(ir::Op::ImageSample) || std::ranges::all_of(module.entry_points, has_derivatives)) return;
  const Table<ir::FunctionId, ir::Stages> stages = FindStages(module);
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module[value];
    if (inst.op != ir::Op::ImageSample || (stages[b.function()] & ~with_derivatives) == 0) return value;
    ir::ImageOperands operands = ImageOperandsOf(module, inst);
    const std::string image = QuotedVariable(module, module.Root(operands.image));
    if ((stages[b.function()] & with_derivatives) != 0) {
      diagnostics.Invalid(inst.source,
                          {"a lookup in ", image, " needs derivatives, and runs in a stage without them too"});
    }
    diagnostics.LostHint(
        inst.source, {"only a fragment shader has implicit levels of detail, so ", image, " is sampled at level 0"});
    operands.level = operands.bias ? std::exchange(operands.bias, {}) : b.Zero(ir::kF32);
    return EmitImage(b, ir::Op::ImageSampleLevel, inst.type, operands);
  });
}

}  // namespace tincture::lower
