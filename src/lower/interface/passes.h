// The passes that give built-ins, locations and execution modes WebGPU's form.
// Each is a file under this folder, which starts with its contract.
#ifndef TINCTURE_LOWER_INTERFACE_PASSES_H_
#define TINCTURE_LOWER_INTERFACE_PASSES_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

void LowerInterpolateAt(ir::Module& module, Diagnostics& diagnostics);
void LowerEarlyTests(ir::Module& module, Diagnostics& diagnostics);
void CheckReconvergence(const ir::Module& module, Diagnostics& diagnostics);
void CheckInvariance(const ir::Module& module, Diagnostics& diagnostics);
void LowerSampleMaskArrays(ir::Module& module);
void LowerPerSampleInputs(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void LowerDrawState(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void LowerSubgroupMasks(ir::Module& module, Diagnostics& diagnostics);
void LowerMissingInputs(ir::Module& module, Diagnostics& diagnostics);
void DropMissingOutputs(ir::Module& module, Diagnostics& diagnostics);
void SplitWideLocations(ir::Module& module, Diagnostics& diagnostics);
void PackLocations(ir::Module& module, const Options& options);
void AddDefaultOutputs(ir::Module& module);
void FlipY(ir::Module& module, const Options& options);
void CheckStageRules(const ir::Module& module, Diagnostics& diagnostics);
// The part of CheckStageRules that a linked module meets only once its outputs are fitted.
void CheckBlendSources(const ir::Module& module, const ir::EntryPoint& fragment, Diagnostics& diagnostics);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_INTERFACE_PASSES_H_
