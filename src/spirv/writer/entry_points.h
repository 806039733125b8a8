// Writes what the host sees of entry points: their inputs and outputs, and their execution modes.
#ifndef TINCTURE_SPIRV_WRITER_ENTRY_POINTS_H_
#define TINCTURE_SPIRV_WRITER_ENTRY_POINTS_H_

#include <cstdint>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "spirv/writer/declarations/declarations.h"
#include "spirv/writer/output.h"
#include "tincture/options.h"

namespace tincture::spirv::writer {

// Call it once all functions are written. It lists only the inputs that they use.
void WriteEntryPoints(const ir::Module& module, const Table<ir::FunctionId, uint32_t>& function_ids,
                      const Limits& limits, Declarations& declarations, Output& out, Diagnostics& diagnostics);

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_ENTRY_POINTS_H_
