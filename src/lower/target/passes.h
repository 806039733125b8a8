// The passes that work round what the target device lacks, or use what it has. With no target only those for halves do
// anything. Each one's file starts with its contract.
#ifndef TINCTURE_LOWER_TARGET_PASSES_H_
#define TINCTURE_LOWER_TARGET_PASSES_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

void PutHalvesInWords(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void ComputeHalvesAsFloats(ir::Module& module);
void ShrinkSubgroups(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void ComputeSubgroupIds(ir::Module& module, const Options& options);
void ShrinkWorkgroups(ir::Module& module, const Options& options);
void InterleaveWorkgroups(ir::Module& module, const Options& options);
void UsePackedDots(ir::Module& module, const Options& options);
void UsePointerParameters(ir::Module& module, const Options& options);

// For compatibility mode.
void LowerCompatInterpolation(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void LowerCompatOperations(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void LowerCompatDepthReads(ir::Module& module, const Options& options, Diagnostics& diagnostics);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_TARGET_PASSES_H_
