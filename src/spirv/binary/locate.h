// Says where diagnostics are, in the module's own terms. It scans the words anew, so that a translation without
// diagnostics keeps no debug information.
#ifndef TINCTURE_SPIRV_BINARY_LOCATE_H_
#define TINCTURE_SPIRV_BINARY_LOCATE_H_

#include <cstdint>
#include <span>

#include "tincture/diagnostic.h"

namespace tincture::spirv {

// Fills in the function, instruction and source position of each diagnostic that has a word offset, as far as the
// module tells. Safe on any words, which are in the host's byte order.
void Locate(std::span<const uint32_t> words, std::span<Diagnostic> diagnostics);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_LOCATE_H_
