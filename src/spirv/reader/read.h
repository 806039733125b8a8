// Reads SPIR-V into the IR. It is safe on any words, but leaves the types of operands to ir::Verify.
#ifndef TINCTURE_SPIRV_READER_READ_H_
#define TINCTURE_SPIRV_READER_READ_H_

#include <cstdint>
#include <span>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::spirv {

// `words` are in the host's byte order. The module means nothing if `diagnostics` has failed.
ir::Module Read(std::span<const uint32_t> words, const Options& options, Diagnostics& diagnostics);
// The same, for linking. What the module holds already stays as it is. It must have no entry point and no helper.
void ReadInto(ir::Module& module, std::span<const uint32_t> words, const Options& options, Diagnostics& diagnostics);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_READ_H_
