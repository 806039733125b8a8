// The passes that lower memory, atomics and barriers, in the order in which they run. Each file has its contract.
#ifndef TINCTURE_LOWER_MEMORY_PASSES_H_
#define TINCTURE_LOWER_MEMORY_PASSES_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

void RetypePushedWords(ir::Module& module, const Options& options);
void MakeHeaps(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void CheckPaddedLengths(ir::Module& module, Diagnostics& diagnostics);
void MakeVertexStorageReadOnly(ir::Module& module, Diagnostics& diagnostics);
void CheckHandOvers(ir::Module& module, Diagnostics& diagnostics);
void LowerBarriers(ir::Module& module, Diagnostics& diagnostics);
void GatherByteStores(ir::Module& module);
void ShortenPartStores(ir::Module& module);
void LowerWideAtomics(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void MakeCells(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void LowerAtomics(ir::Module& module, const Options& options);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_MEMORY_PASSES_H_
