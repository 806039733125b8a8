// The passes that fit the stages of a pipeline to each other. They do nothing unless the module is linked: it then has
// one compute entry point, or a vertex and perhaps a fragment entry point, which share no input or output.
// Each one's file starts with its contract.
#ifndef TINCTURE_LOWER_LINK_PASSES_H_
#define TINCTURE_LOWER_LINK_PASSES_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

void ShareOverrides(ir::Module& module, Diagnostics& diagnostics);
void DrawPointsAsQuads(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void CarryDistances(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void ShareHandles(ir::Module& module, const Options& options);
void ShareSamplers(ir::Module& module, const Options& options);
void FitOutputs(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void MatchVaryings(ir::Module& module, Diagnostics& diagnostics);
void PackVaryings(ir::Module& module, const Options& options);
void JoinLayouts(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void ShareDeclarations(ir::Module& module);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_LINK_PASSES_H_
