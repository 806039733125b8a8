// The passes that remove what SPIR-V cannot spell, in the order in which they run. Each file has its contract.
#ifndef TINCTURE_LOWER_SPIRV_PASSES_H_
#define TINCTURE_LOWER_SPIRV_PASSES_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

void CheckNativeInterface(const ir::Module& module, Diagnostics& diagnostics);
void LowerNativeAtomics(ir::Module& module, const Options& options, Diagnostics& diagnostics);
void SearchBitsInWords(ir::Module& module);
void PutAddressesInPairs(ir::Module& module, Diagnostics& diagnostics);
void FitWorkgroupRules(ir::Module& module, Diagnostics& diagnostics);
void IndexThroughMemory(ir::Module& module);
void ZeroLateArrays(ir::Module& module, const Options& options);
void WidenStoredNumbers(ir::Module& module);
void AddPointSize(ir::Module& module, const Options& options);
void SeparateIo(ir::Module& module);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_SPIRV_PASSES_H_
