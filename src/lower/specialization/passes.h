// The passes that give specialization constants the form that the output has for them. Each is a file of this folder,
// which starts with its contract. docs/specialization.md says what the host sees of them.
#ifndef TINCTURE_LOWER_SPECIALIZATION_PASSES_H_
#define TINCTURE_LOWER_SPECIALIZATION_PASSES_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

void CheckOverrideKeys(const ir::Module& module, const Options& options, Diagnostics& diagnostics);
void LowerOverrideWidths(ir::Module& module, Diagnostics& diagnostics);
void MergeSharedIds(ir::Module& module, Diagnostics& diagnostics);
void RemoveFixedOverrides(ir::Module& module, Diagnostics& diagnostics);
void FlattenLateArrays(ir::Module& module);
void CheckDefaultLengths(const ir::Module& module, Diagnostics& diagnostics);
void GuardFrozenConstants(ir::Module& module, const Options& options);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_SPECIALIZATION_PASSES_H_
