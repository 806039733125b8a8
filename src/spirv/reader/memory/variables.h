// Declares module-scope variables on first use: buffers, push constants, and private and workgroup memory.
#ifndef TINCTURE_SPIRV_READER_MEMORY_VARIABLES_H_
#define TINCTURE_SPIRV_READER_MEMORY_VARIABLES_H_

#include <cstdint>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

Root RootOf(Reader& r, uint32_t variable);
void SetRoot(Reader& r, uint32_t variable, Root root);
bool IsBufferArray(const Reader& r, uint32_t variable);
Root ElementRoot(Reader& r, uint32_t variable, uint32_t element);

// Whether WGSL cannot give this private variable its initializer where it is declared.
bool IsInitializedLate(const Reader& r, uint32_t variable);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_VARIABLES_H_
