// Settles what each variable that holds images or samplers becomes in WGSL, and makes its globals as they are needed.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_HANDLES_H_
#define TINCTURE_SPIRV_READER_INTERFACE_HANDLES_H_

#include <cstdint>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// Null for any other id. It refuses nothing, and only the first fields of the handle are set.
Handle* DeclaredHandle(Reader& r, uint32_t variable);
// The same, settled. Null after an error, such as a kind of image that WebGPU lacks.
Handle* UseHandle(Reader& r, uint32_t variable);
// For an access that says whether integer texels are signed, whatever the image's type says. False after an error.
bool RequireSign(Reader& r, Handle& image, bool is_signed);

ir::Role RoleOf(const Handle& handle, HandlePart part);
// A texture or sampler, or a pointer to the array under a texel buffer.
ValueId HandleGlobal(Reader& r, Handle& handle, HandlePart part, uint32_t element);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_HANDLES_H_
