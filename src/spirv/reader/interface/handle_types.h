// The IR types of variables that hold images and samplers.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_HANDLE_TYPES_H_
#define TINCTURE_SPIRV_READER_INTERFACE_HANDLE_TYPES_H_

#include <cstdint>
#include <optional>

#include "spirv/reader/core/context.h"

namespace tincture::spirv {

// Sets what an origin says of a handle. `usage` is the variable's, from VariableUses. The role stays kNone if the
// variable holds neither an image nor a sampler.
void DescribeHandle(const Binary& binary, uint32_t variable, uint16_t usage, ir::Origin& origin);

// The type of one element. `is_signed` is what an access says of integer texels, which counts unless the image has a
// format. "None" after an error.
TypeId HandleType(Context& r, uint32_t variable, uint16_t usage, std::optional<bool> is_signed);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_HANDLE_TYPES_H_
