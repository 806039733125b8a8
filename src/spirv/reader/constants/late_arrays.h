// Which array types may leave their length to an override. Unless memory is kept, the IR allows that only for a
// workgroup variable, or a row of one, that is never a value.
#ifndef TINCTURE_SPIRV_READER_CONSTANTS_LATE_ARRAYS_H_
#define TINCTURE_SPIRV_READER_CONSTANTS_LATE_ARRAYS_H_

#include <vector>

#include "spirv/binary/binary.h"

namespace tincture::spirv {

// Those of Binary::late_arrays that may not, sorted by id.
std::vector<uint32_t> FindArraysSizedEarly(const Binary& binary);

// The same where memory is kept: those of inputs and outputs, whose elements become variables.
std::vector<uint32_t> FindArraysOfLocations(const Binary& binary);

// The lengths of the arrays that a value lists the elements of. No other value than the default leaves the input valid.
std::vector<uint32_t> FindListedLengths(const Binary& binary);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CONSTANTS_LATE_ARRAYS_H_
