// Entry points: their stages and execution modes. They drive the reading of everything else.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_ENTRY_POINTS_H_
#define TINCTURE_SPIRV_READER_INTERFACE_ENTRY_POINTS_H_

#include "spirv/reader/reader.h"

namespace tincture::spirv {

void ReadEntryPoints(Reader& r);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_ENTRY_POINTS_H_
