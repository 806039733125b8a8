// The passes that give resources the forms and the bindings that WebGPU has, in the order in which they run. Each is a
// file under this folder, which starts with its contract. docs/bindings.md says what the host sees of them.
#ifndef TINCTURE_LOWER_RESOURCES_PASSES_H_
#define TINCTURE_LOWER_RESOURCES_PASSES_H_

#include <string_view>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

// How the warning of the next pass starts.
inline constexpr std::string_view kNoSuchResource = "an option has no effect: the module has no resource ";
void CheckResourceOptions(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void MovePushConstants(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void MakeTextureLayers(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void ReplaceImplicitLevels(ir::Module& module, Diagnostics& diagnostics);
void LowerComputeDerivatives(ir::Module& module, Diagnostics& diagnostics);
void NumberInvocationsByQuads(ir::Module& module, const Options& options);
void HoistDivergentDerivatives(ir::Module& module);
void SplitResourceArrays(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void RelateSharedBindings(ir::Module& module, const Options& options);
void InferDepthTextures(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void SettleStorageFormats(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void RelateSharedImages(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void SplitSamplers(ir::Module& module, Diagnostics& diagnostics);
void LowerTexelBuffers(ir::Module& module, Diagnostics& diagnostics);
void MoveImagesToBuffers(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void LowerInputAttachments(ir::Module& module);
void PromoteImageShapes(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void LowerImageOperations(ir::Module& module, Diagnostics& diagnostics);
// It follows every pass that adds a resource.
void AssignBindings(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void ForceReadWrite(ir::Module& module, const Options& options, Diagnostics& diagnostics);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_RESOURCES_PASSES_H_
