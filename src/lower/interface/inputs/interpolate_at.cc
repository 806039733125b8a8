// Removes interpolation at a chosen point, which WGSL lacks.
// Before: InterpolateAt takes a pointer into an input.
// After:  it is a load. That is exact for a flat input, and for the centroid of one that is declared at the centroid.
#include "ir/rewrite.h"
#include "lower/interface/passes.h"

namespace tincture::lower {

void LowerInterpolateAt(ir::Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::Op::InterpolateAt)) return;
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module[value];
    if (inst.op != ir::Op::InterpolateAt) return value;
    const ir::Io io = module.GlobalOf(module.Root(inst.first())).io;
    const bool is_as_declared = inst.arg_count == 1 && io.sampling == ir::Sampling::kCentroid;
    if (io.interpolation != ir::Interpolation::kFlat && !is_as_declared) {
      diagnostics.Approximate(Approximation::kInterpolateAt, inst.source,
                              {"WebGPU cannot interpolate an input at a chosen point"});
    }
    return b.Load(inst.first(), io.sampling == ir::Sampling::kSample ? ir::kVolatile : 0);
  });
}

}  // namespace tincture::lower
