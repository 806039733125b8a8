// Writes functions, and turns their trees of blocks into structured control flow.
#ifndef TINCTURE_SPIRV_WRITER_CODE_FUNCTIONS_H_
#define TINCTURE_SPIRV_WRITER_CODE_FUNCTIONS_H_

#include <cstdint>

#include "base/diagnostics.h"
#include "spirv/writer/code/code.h"

namespace tincture::spirv::writer {

// Writes the entry points' functions and all that they call, without the instructions that nothing needs. Gives each
// function's id.
Table<ir::FunctionId, uint32_t> WriteFunctions(Code& code, Diagnostics& diagnostics);

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_CODE_FUNCTIONS_H_
