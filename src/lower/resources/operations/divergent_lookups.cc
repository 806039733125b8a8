// Keeps the derivatives of a lookup whose texture or sampler differs between the invocations of a quad. They would be
// undefined in the switch that its array will become.
// Before: an implicit lookup may take its handles from arrays, by an index that is not uniform.
// After:  it has gradients, unless it is a comparison, for which WGSL takes none.
#include <array>

#include "ir/image.h"
#include "ir/rewrite.h"
#include "lower/resources/operations/texture_call.h"
#include "lower/resources/passes.h"

namespace tincture::lower {

void HoistDivergentDerivatives(ir::Module& module) {
  if (!module.MayHave(ir::Feature::kNonUniformIndices)) return;
  const auto is_chosen = [&](ir::ValueId handle) {
    return module[handle].op == ir::Op::Index && module[module[handle].second()].op != ir::Op::Constant;
  };
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    if (module[value].op != ir::Op::ImageSample && module[value].op != ir::Op::ImageQueryLevel) return value;
    const ir::ImageOperands operands = ImageOperandsOf(module, module[value]);
    if (operands.reference || operands.dx || !(is_chosen(operands.image) || is_chosen(operands.sampler))) return value;
    return EmitWithGradients(
        b, value, [&](ir::ValueId at) { return std::array{b.Emit(ir::Op::Dpdx, {at}), b.Emit(ir::Op::Dpdy, {at})}; });
  });
}

}  // namespace tincture::lower
