// Each writes one instruction of its family and gives the id of the result, or zero if there is none.
#ifndef TINCTURE_SPIRV_WRITER_CODE_OPERATIONS_H_
#define TINCTURE_SPIRV_WRITER_CODE_OPERATIONS_H_

#include <cstdint>

#include "spirv/writer/code/code.h"
#include "spirv/writer/code/memory.h"

namespace tincture::spirv::writer {

// Arithmetic and composites. Zero if the operation is neither.
uint32_t EmitValue(Code& code, const ir::Inst& inst);
// Zero if the operation is no subgroup operation.
uint32_t EmitSubgroup(Code& code, const ir::Inst& inst);
uint32_t EmitTexture(Code& code, Memory& memory, const ir::Inst& inst);
uint32_t EmitImage(Code& code, Memory& memory, const ir::Inst& inst);
Memory::Pointer EmitTexelPointer(Code& code, Memory& memory, const ir::Inst& inst);
uint32_t EmitAtomic(Code& code, Memory& memory, const ir::Inst& inst);
void EmitBarrier(Code& code, ir::Op op, uint32_t imm);

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_CODE_OPERATIONS_H_
