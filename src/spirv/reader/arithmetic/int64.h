// Exact arithmetic on one 64-bit integer, held as a vec2<u32> with the low word first.
#ifndef TINCTURE_SPIRV_READER_ARITHMETIC_INT64_H_
#define TINCTURE_SPIRV_READER_ARITHMETIC_INT64_H_

#include "spirv/reader/arithmetic/calculator.h"

namespace tincture::spirv {

// Any integer operation of the IR but Negate, with the operands that Calculator describes.
ValueId ApplyInt64(Reader& r, Op op, bool is_signed, const Operands& operands);

// Rounds once, as the conversion of a 32-bit integer does.
ValueId Int64ToF32(Reader& r, ValueId value, bool is_signed);
// Truncates.
ValueId F32ToInt64(Reader& r, ValueId value, bool is_signed);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_ARITHMETIC_INT64_H_
