// Writes the IR as SPIR-V for Vulkan, one instruction for another. The passes of lower/harden have made each safe to
// write plainly, and those of lower/spirv have removed what SPIR-V cannot spell.
#ifndef TINCTURE_SPIRV_WRITER_WRITE_H_
#define TINCTURE_SPIRV_WRITER_WRITE_H_

#include <cstdint>
#include <vector>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "ir/output_names.h"
#include "tincture/options.h"

namespace tincture::spirv {

// Gives a specialization id to each override that stands for a built-in and has none, so that the host can set it.
void AssignSpecIds(ir::Module& module);

// `module` has passed the verifier, and may hold dead instructions. The words mean nothing if `diagnostics` has
// failed. `names` may be null. It calls what has no name by its id, as in "%12".
std::vector<uint32_t> Write(const ir::Module& module, const Options& options, Diagnostics& diagnostics,
                            ir::OutputNames* names);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_WRITER_WRITE_H_
