// Which array types may leave their length to an override. The IR allows that only for a workgroup variable, or a row
// of one, that is never a value.
#ifndef TINCTURE_SPIRV_READER_CONSTANTS_LATE_ARRAYS_H_
#define TINCTURE_SPIRV_READER_CONSTANTS_LATE_ARRAYS_H_

#include <vector>

#include "spirv/binary/binary.h"

namespace tincture::spirv {

// Those of Binary::late_arrays that may not, sorted by id.
std::vector<uint32_t> FindArraysSizedEarly(const Binary& binary);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CONSTANTS_LATE_ARRAYS_H_
