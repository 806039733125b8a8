// Reads an entry point's execution modes and workgroup size.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_EXECUTION_MODES_H_
#define TINCTURE_SPIRV_READER_INTERFACE_EXECUTION_MODES_H_

#include <cstdint>

#include "spirv/reader/constants/constants.h"
#include "spirv/reader/core/context.h"

namespace tincture::spirv {

// `function` is the id of the entry point's function. A mode that the IR cannot say is refused, unless ignoring it
// changes nothing.
void ReadExecutionModes(Context& r, Constants& constants, uint32_t function, ir::EntryPoint& entry_point);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_EXECUTION_MODES_H_
