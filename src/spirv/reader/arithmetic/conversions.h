// Conversions between numeric types, by value and by bits.
#ifndef TINCTURE_SPIRV_READER_ARITHMETIC_CONVERSIONS_H_
#define TINCTURE_SPIRV_READER_ARITHMETIC_CONVERSIONS_H_

#include "spirv/reader/arithmetic/calculator.h"

namespace tincture::spirv {

// Each converts the id `operand` to the SPIR-V type `type`. `is_signed` says how the integer's bits are read.
ValueId FloatToInteger(Reader& r, uint32_t operand, bool is_signed, uint32_t type);
ValueId IntegerToFloat(Reader& r, uint32_t operand, bool is_signed, uint32_t type);
ValueId CastBits(Reader& r, uint32_t operand, uint32_t type);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_ARITHMETIC_CONVERSIONS_H_
