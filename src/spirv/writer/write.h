// Writes the IR as SPIR-V for Vulkan, with WebGPU's guarantees added. docs/hardening.md lists them.
#ifndef TINCTURE_SPIRV_WRITER_WRITE_H_
#define TINCTURE_SPIRV_WRITER_WRITE_H_

#include <cstdint>
#include <vector>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "ir/output_names.h"
#include "tincture/options.h"

namespace tincture::spirv {

// In the header of each output, so that the command can tell it from a source. The tool's number is 0, for one that
// is not registered, and its version spells "tc".
constexpr uint32_t kGeneratorWord = 0x00007463;

// Gives a specialization id to each override that stands for a built-in and has none, so that the host can set it.
// Write does this to its own copy; do it first to a module that will be reflected.
void AssignSpecIds(ir::Module& module);

// `module` has passed the verifier, and may hold dead instructions. The words mean nothing if `diagnostics` has
// failed. `names` may be null. It calls what has no name by its id, as in "%12".
std::vector<uint32_t> Write(ir::Module module, const Options& options, Diagnostics& diagnostics,
                            ir::OutputNames* names);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_WRITER_WRITE_H_
