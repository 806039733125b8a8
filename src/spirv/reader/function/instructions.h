// Hands each instruction of a block, up to its terminator, to the part of the reader that translates its kind.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_INSTRUCTIONS_H_
#define TINCTURE_SPIRV_READER_FUNCTION_INSTRUCTIONS_H_

#include "spirv/reader/function/calls.h"
#include "spirv/reader/memory/synchronization.h"
#include "spirv/reader/reader.h"

namespace tincture::spirv {

class Instructions {
 public:
  Instructions(Reader& reader, Calls& calls) : r(reader), b(reader.b), calls_(calls) {}

  void EmitBody(const BasicBlock& block);
  // Reports an instruction that nothing translates.
  void Refuse(Instruction inst);

 private:
  void Emit(Instruction inst);
  ValueId EmitExtended(Instruction inst);
  ValueId EmitCall(Instruction inst);

  Reader& r;
  ir::Builder& b;
  Calls& calls_;
  Barriers barriers_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_INSTRUCTIONS_H_
