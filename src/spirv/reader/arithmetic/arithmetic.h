// Instructions that compute a value from values. Each function returns the instruction's result.
#ifndef TINCTURE_SPIRV_READER_ARITHMETIC_ARITHMETIC_H_
#define TINCTURE_SPIRV_READER_ARITHMETIC_ARITHMETIC_H_

#include "absl/functional/function_ref.h"
#include "spirv/reader/core/context.h"

namespace tincture::spirv {

// Group::Arithmetic, except for an OpSelect of places. It also serves OpSpecConstantOp.
ValueId EmitArithmetic(Context& r, Instruction inst);
// An OpExtInst of GLSL.std.450 that does not interpolate. `store` writes a second result through a pointer's id.
ValueId EmitGlsl(Context& r, Instruction inst, absl::FunctionRef<void(uint32_t, ValueId)> store);
// An OpExtInst of SPV_AMD_shader_trinary_minmax.
ValueId EmitTrinaryMinMax(Context& r, Instruction inst);
// Group::Subgroup.
ValueId EmitSubgroup(Context& r, Instruction inst);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_ARITHMETIC_ARITHMETIC_H_
