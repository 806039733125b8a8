// Integer instructions that WGSL has no counterpart of, at every width.
#ifndef TINCTURE_SPIRV_READER_ARITHMETIC_INTEGERS_H_
#define TINCTURE_SPIRV_READER_ARITHMETIC_INTEGERS_H_

#include "spirv/reader/arithmetic/calculator.h"

namespace tincture::spirv {

// The upper half of the full product of two values of the calculator's type.
ValueId MultiplyHigh(const Calculator& e, ValueId a, ValueId b);

ValueId EmitSignedMod(Reader& r, Instruction inst);
// OpIAddCarry, OpISubBorrow, OpUMulExtended and OpSMulExtended.
ValueId EmitExtendedArithmetic(Reader& r, Instruction inst);
// OpSDot, OpUDot, OpSUDot and their saturating forms.
ValueId EmitIntegerDot(Reader& r, Instruction inst);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_ARITHMETIC_INTEGERS_H_
