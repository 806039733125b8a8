// The passes that make the plain SPIR-V for each instruction mean what the IR says, in the order in which they run.
// Each file has its contract, and docs/hardening.md lists the hazards. What they leave unused, the writer skips.
#ifndef TINCTURE_LOWER_HARDEN_PASSES_H_
#define TINCTURE_LOWER_HARDEN_PASSES_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

void ClampDepth(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void GuardSizes(ir::Module& module);
void GuardShortRows(ir::Module& module, const Options& options);
void ClampIndices(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void BoundLoops(ir::Module& module, const Options& options);
void ClampLanes(ir::Module& module);
void GuardArithmetic(ir::Module& module);
void WrapSignedArithmetic(ir::Module& module);
void GuardTexels(ir::Module& module, const Options& options);
void PreservePadding(ir::Module& module, const Options& options);
void EmulateDemotion(ir::Module& module, const Options& options);
void ZeroWorkgroupMemory(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void ApplyWorkarounds(ir::Module& module, const Options& options);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_HARDEN_PASSES_H_
