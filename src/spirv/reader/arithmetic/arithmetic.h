// Instructions that compute a value from values. Each function returns the instruction's result.
#ifndef TINCTURE_SPIRV_READER_ARITHMETIC_ARITHMETIC_H_
#define TINCTURE_SPIRV_READER_ARITHMETIC_ARITHMETIC_H_

#include <array>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// Group::Arithmetic, except for an OpSelect of places. It also serves OpSpecConstantOp.
ValueId EmitArithmetic(Reader& r, Instruction inst);
// An OpExtInst of GLSL.std.450.
ValueId EmitGlsl(Reader& r, Instruction inst);
// Group::Subgroup.
ValueId EmitSubgroup(Reader& r, Instruction inst);

// Between a scalar that is not a bool and the way memory holds it: a vec2<u32> for 64 bits, else the low bits of a
// u32. FromBits ignores the other bits, and ToBits clears them.
ValueId FromBits(Reader& r, ValueId bits, Numeric scalar);
ValueId ToBits(Reader& r, ValueId value, Numeric scalar);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_ARITHMETIC_ARITHMETIC_H_
