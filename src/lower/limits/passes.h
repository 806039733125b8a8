// The passes that refuse valid IR which no WebGPU device takes. They change nothing. Each is a file of this folder,
// which starts with its contract.
#ifndef TINCTURE_LOWER_LIMITS_PASSES_H_
#define TINCTURE_LOWER_LIMITS_PASSES_H_

#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture::lower {

void CheckArrayLimits(const ir::Module& module, Diagnostics& diagnostics);
void CheckVariableKinds(const ir::Module& module, Diagnostics& diagnostics);
void CheckVertexStage(const ir::Module& module, Diagnostics& diagnostics);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_LIMITS_PASSES_H_
