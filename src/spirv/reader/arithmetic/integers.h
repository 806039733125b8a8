// Integer operands, and the integer instructions that are more than one IR operation.
#ifndef TINCTURE_SPIRV_READER_ARITHMETIC_INTEGERS_H_
#define TINCTURE_SPIRV_READER_ARITHMETIC_INTEGERS_H_

#include "spirv/reader/core/context.h"

namespace tincture::spirv {

// The value of an integer id with this sign, whatever its type says. It reports an id of another kind.
ValueId IntegerWithSign(Context& r, uint32_t id, bool is_signed);
// The same, as u32s.
ValueId UnsignedWords(Context& r, uint32_t id);
// Integers with the component of `type`. They are extended as `is_signed` says, whatever either type does.
ValueId Resize(ir::Builder& b, ValueId value, bool is_signed, TypeId type);

// OpIAddCarry, OpISubBorrow, OpUMulExtended and OpSMulExtended.
ValueId EmitExtendedArithmetic(Context& r, Instruction inst);
// OpSDot, OpUDot, OpSUDot and their saturating forms.
ValueId EmitIntegerDot(Context& r, Instruction inst);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_ARITHMETIC_INTEGERS_H_
