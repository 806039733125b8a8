// Hands each instruction of a block, up to its terminator, to the part of the reader that translates its kind.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_INSTRUCTIONS_H_
#define TINCTURE_SPIRV_READER_FUNCTION_INSTRUCTIONS_H_

#include "spirv/reader/core/context.h"
#include "spirv/reader/function/calls.h"
#include "spirv/reader/images/images.h"
#include "spirv/reader/interface/builtins.h"
#include "spirv/reader/memory/memory.h"

namespace tincture::spirv {

class Instructions {
 public:
  Instructions(Context& context, Memory& memory, Images& images, Builtins& builtins, Calls& calls)
      : r(context), b(context.b), memory_(memory), images_(images), builtins_(builtins), calls_(calls) {}

  void EmitBody(const BasicBlock& block);
  // Reports an instruction that nothing translates.
  void Refuse(Instruction inst);

 private:
  void Define(Instruction inst, ValueId value);
  void RefuseResult(Instruction inst);
  void EmitOther(Instruction inst, OpcodeInfo info);
  ValueId EmitExtended(Instruction inst);
  ValueId EmitCall(Instruction inst);

  Context& r;
  ir::Builder& b;
  Memory& memory_;
  Images& images_;
  Builtins& builtins_;
  Calls& calls_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_INSTRUCTIONS_H_
