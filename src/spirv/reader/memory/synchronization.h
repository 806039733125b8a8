// Reads atomics and barriers, with the order that they ask for.
#ifndef TINCTURE_SPIRV_READER_MEMORY_SYNCHRONIZATION_H_
#define TINCTURE_SPIRV_READER_MEMORY_SYNCHRONIZATION_H_

#include "absl/functional/function_ref.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/memory.h"

namespace tincture::spirv {

// Calls `use` with a pointer to the texel of an OpImageTexelPointer, and gives its result, which has the given type.
using TexelVisitor = absl::FunctionRef<ValueId(Instruction texel, TypeId result, absl::FunctionRef<ValueId(ValueId)> use)>;

// An instruction of Group::Atomic. Returns its result, if it has one.
ValueId EmitAtomic(Context& r, Memory& memory, Instruction inst, TexelVisitor at_texel);
// An instruction of Group::Barrier.
void EmitBarrier(Context& r, Instruction inst);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_SYNCHRONIZATION_H_
