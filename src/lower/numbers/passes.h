// The passes that lower numbers, in the order in which they run. Each file starts with its pass's contract.
// What a pass emits, its helpers included, may use whatever a later pass lowers.
#ifndef TINCTURE_LOWER_NUMBERS_PASSES_H_
#define TINCTURE_LOWER_NUMBERS_PASSES_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

void ApproximateDoubles(ir::Module& module, Diagnostics& diagnostics);
void ResolveFastMath(ir::Module& module);
void ApplyFloatControls(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void SeparatePreciseFloats(ir::Module& module);
void LowerSubgroupForms(ir::Module& module, const Options& options);
void LowerFusedMultiplyAdd(ir::Module& module);
void LowerFloatOperations(ir::Module& module, const Options& options);
void LowerRoundedHalves(ir::Module& module, const Options& options);
void LowerDoubleGeometry(ir::Module& module);
void LowerIntegerOperations(ir::Module& module);
void SplitBitcasts(ir::Module& module);
void SplitWideVectors(ir::Module& module);
void LowerDoubles(ir::Module& module, Diagnostics& diagnostics);
void LowerHalfBitcasts(ir::Module& module, const Options& options);
void LowerIntegers64(ir::Module& module);
void LowerNarrowIntegers(ir::Module& module);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_NUMBERS_PASSES_H_
