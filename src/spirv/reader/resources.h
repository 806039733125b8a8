// What buffers, textures and samplers have in common: the caller's choices, arrays of them, and their bindings.
#ifndef TINCTURE_SPIRV_READER_RESOURCES_H_
#define TINCTURE_SPIRV_READER_RESOURCES_H_

#include <cstdint>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// The type of the resource in a variable, under any arrays.
uint32_t ResourceType(const Reader& r, uint32_t variable);
// How many resources a variable holds, with all dimensions flattened. Zero if it is no array, or after an error.
uint32_t ResourceCount(Reader& r, uint32_t variable);
// Adds the global for one element (zero if it is no array), with its name and its Origin, but for the members.
ValueId AddResource(Reader& r, uint32_t variable, uint32_t element, ir::Role role, ir::Space space, TypeId type);
// Last of all: gives every resource its final slot, and for reflection lists the variables that were never added.
void AssignBindings(Reader& r);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_RESOURCES_H_
