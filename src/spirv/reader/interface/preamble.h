// Asks what a module declares at its start. That decides only how some things are written, never what is supported.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_PREAMBLE_H_
#define TINCTURE_SPIRV_READER_INTERFACE_PREAMBLE_H_

#include <cstdint>
#include <string_view>

#include "spirv/binary/binary.h"

namespace tincture::spirv {

// The search is bounded. A module that declares more than there are is taken to declare everything.
bool DeclaresCapability(const Binary& binary, uint32_t capability);
bool DeclaresExtension(const Binary& binary, std::string_view name);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_PREAMBLE_H_
