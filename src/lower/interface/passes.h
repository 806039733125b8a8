// The passes that give specialization constants, built-ins, locations and execution modes WebGPU's form.
// Each is a file of this folder, which starts with its contract.
#ifndef TINCTURE_LOWER_INTERFACE_PASSES_H_
#define TINCTURE_LOWER_INTERFACE_PASSES_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

void CheckStageRules(const ir::Module& module, Diagnostics& diagnostics);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_INTERFACE_PASSES_H_
