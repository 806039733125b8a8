// Implements lower/resources/texture_call.h.
#include "lower/resources/texture_call.h"

#include <algorithm>

#include "lower/resources/globals.h"

namespace tincture::lower {

using ir::kF32;
using ir::ValueId;

bool IsZeroConstant(const ir::Module& module, ValueId value) {
  const ir::Inst& inst = module[value];
  if (inst.op == ir::Op::Constant) return (inst.type == kF32 ? inst.imm << 1 : inst.imm) == 0;
  return IsConstant(inst.op) &&
         std::ranges::all_of(module.Args(inst), [&](ValueId lane) { return IsZeroConstant(module, lane); });
}

ValueId OffsetCoordinates(ir::Builder& b, const ir::ImageOperands& operands) {
  if (!operands.offset || IsZeroConstant(b.module(), operands.offset)) return operands.coordinates;
  return b.Emit(ir::Op::Add, {b.Convert(operands.coordinates, ir::kI32), operands.offset});
}

ValueId CallTexture(ir::Builder& b, ir::Op op, ir::TypeId result, ir::Values args) {
  return ReplaceByCall(b, {}, op, result, args);
}

ValueId ReplaceByCall(ir::Builder& b, ValueId original, ir::Op op, ir::TypeId result, ir::Values args) {
  ir::Module& module = b.module();
  ir::ValueList present;
  for (const ValueId arg : args) {
    if (arg) present.push_back(arg);
  }
  ir::Inst& inst = module[original];
  if (inst.type != result || !std::ranges::equal(module.Args(inst), present)) return b.Emit(op, result, present);
  inst.op = op;
  inst.imm = 0;
  module.contents.Add(op);
  return original;
}

ir::TypeId TexelTypeOf(const ir::Module& module, ValueId image) {
  return TextureOf(module, image).depth ? kF32 : ir::VectorOf(ComponentOf(module, image), 4);
}

ValueId TexelAs(ir::Builder& b, ValueId texel, ir::TypeId type) {
  if (b.TypeOf(texel) == type) return texel;
  if (b.TypeOf(texel) == kF32) return b.Construct(type, {texel, b.Zero(kF32), b.Zero(kF32), b.Number(kF32, 1)});
  return b.Convert(texel, ir::ScalarOf(type));
}

}  // namespace tincture::lower
