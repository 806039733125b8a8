// Reads atomics and barriers, with the order that they ask for.
#ifndef TINCTURE_SPIRV_READER_MEMORY_SYNCHRONIZATION_H_
#define TINCTURE_SPIRV_READER_MEMORY_SYNCHRONIZATION_H_

#include "absl/functional/function_ref.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/memory.h"

namespace tincture::spirv {

// Gives the pointer that an OpImageTexelPointer stands for.
using TexelFinder = absl::FunctionRef<ValueId(Instruction texel)>;

// An instruction of Group::Atomic. Returns its result, if it has one.
ValueId EmitAtomic(Context& r, Memory& memory, Instruction inst, TexelFinder find_texel);
// An instruction of Group::Barrier.
void EmitBarrier(Context& r, Instruction inst);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_SYNCHRONIZATION_H_
