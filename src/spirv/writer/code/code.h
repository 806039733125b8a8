// Appends instructions to the current function. The files beside it each write one family of operations through it.
#ifndef TINCTURE_SPIRV_WRITER_CODE_CODE_H_
#define TINCTURE_SPIRV_WRITER_CODE_CODE_H_

#include <cstdint>

#include "ir/module.h"
#include "spirv/writer/declarations/declarations.h"
#include "spirv/writer/output.h"

namespace tincture::spirv::writer {

class Code {
 public:
  Code(const ir::Module& source, Declarations& ids, Output& output) : module(source), declarations(ids), out(output) {}

  uint32_t Id(ir::ValueId value) { return declarations.Id(value); }
  uint32_t U32(Word value) { return declarations.U32(value); }
  uint32_t Arg(const ir::Inst& inst, uint32_t index) { return Id(module.Arg(inst, index)); }
  ir::TypeId ArgType(const ir::Inst& inst, uint32_t index) const { return module.TypeOf(module.Arg(inst, index)); }

  // These give the id of the result. Push adds an operand to the latest instruction.
  uint32_t Result(spv::Op op, uint32_t type, Words operands);
  uint32_t Result(spv::Op op, ir::TypeId type, Words operands) { return Result(op, declarations.Type(type), operands); }
  // With the type of `inst`, and its operands after `leading`.
  uint32_t WithArgs(spv::Op op, const ir::Inst& inst, Words leading = {});
  uint32_t Splat(ir::TypeId type, uint32_t scalar);
  uint32_t Convert(uint32_t id, ir::TypeId from, ir::TypeId to);
  uint32_t Bitcast(uint32_t id, ir::TypeId from, ir::TypeId to) {
    return from == to ? id : Result(spv::Op::OpBitcast, to, {id});
  }
  void Add(spv::Op op, Words operands) { out.body.Add(op, operands); }
  void Push(Word operand) { out.body.Push(operand); }

  // After the function and its parameters are in Output::functions. Gives the label of its first block.
  uint32_t BeginBody();
  void EndFunction();
  void Label(uint32_t label);
  void Terminate(spv::Op op, Words operands);
  // Whether the current block still needs its terminator.
  bool is_open() const { return is_open_; }

  const ir::Module& module;
  Declarations& declarations;
  Output& out;

 private:
  bool is_open_ = false;
};

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_CODE_CODE_H_
