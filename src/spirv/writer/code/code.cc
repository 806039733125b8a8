// Implements spirv/writer/code/code.h.
#include "spirv/writer/code/code.h"

#include "spirv/writer/encoding.h"

namespace tincture::spirv::writer {

uint32_t Code::Result(spv::Op op, uint32_t type, Words operands) {
  const uint32_t id = out.NewId();
  Add(op, {type, id});
  for (const Word operand : operands) Push(operand);
  return id;
}

uint32_t Code::WithArgs(spv::Op op, const ir::Inst& inst, Words leading) {
  const uint32_t id = Result(op, inst.type, leading);
  for (const ir::ValueId arg : module.Args(inst)) Push(Id(arg));
  return id;
}

uint32_t Code::Splat(ir::TypeId type, uint32_t scalar) {
  const uint32_t id = Result(spv::Op::OpCompositeConstruct, type, {});
  for (uint32_t i = 0; i < Lanes(type); ++i) Push(scalar);
  return id;
}

uint32_t Code::Convert(uint32_t id, ir::TypeId from, ir::TypeId to) {
  constexpr Encoding kFromFloat = Encode(false, spv::Op::OpFConvert, spv::Op::OpConvertFToS, spv::Op::OpConvertFToU);
  constexpr Encoding kToFloat = Encode(false, spv::Op::OpFConvert, spv::Op::OpConvertSToF, spv::Op::OpConvertUToF);
  if (from == to) return id;
  if (IsBool(from)) return Result(spv::Op::OpSelect, to, {id, declarations.One(to), declarations.Zero(to)});
  if (IsBool(to)) return Result(EncodingOf(ir::Op::NotEqual).OpFor(from), to, {id, declarations.Zero(from)});
  if (IsFloat(from)) return Result(kFromFloat.OpFor(to), to, {id});
  if (IsFloat(to)) return Result(kToFloat.OpFor(from), to, {id});
  if (BitWidth(from) == BitWidth(to)) return Bitcast(id, from, to);
  if (BitWidth(from) > BitWidth(to))
    return Result(IsSignedInteger(to) ? spv::Op::OpSConvert : spv::Op::OpUConvert, to, {id});
  const ir::TypeId resized = WithSign(to, IsSignedInteger(from));
  return Bitcast(Result(IsSignedInteger(from) ? spv::Op::OpSConvert : spv::Op::OpUConvert, resized, {id}), resized, to);
}

uint32_t Code::BeginBody() {
  const uint32_t label = out.NewId();
  out.functions.Add(spv::Op::OpLabel, {label});
  is_open_ = true;
  return label;
}

void Code::EndFunction() {
  out.functions.Take(out.body);
  out.functions.Add(spv::Op::OpFunctionEnd, {});
}

void Code::Label(uint32_t label) {
  Add(spv::Op::OpLabel, {label});
  is_open_ = true;
}

void Code::Terminate(spv::Op op, Words operands) {
  Add(op, operands);
  is_open_ = false;
}

}  // namespace tincture::spirv::writer
