// Implements lower/resources/operations/texture_call.h.
#include "lower/resources/operations/texture_call.h"

#include <algorithm>
#include <utility>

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

ValueId EmitWithGradients(ir::Builder& b, ValueId lookup, Differences differences) {
  const ir::Inst inst = b.module()[lookup];
  ir::ImageOperands operands = ImageOperandsOf(b.module(), inst);
  ValueId coordinates = operands.coordinates;
  const uint32_t lanes = ir::Lanes(b.TypeOf(coordinates));
  if (operands.divisor) coordinates = b.Emit(ir::Op::Div, {coordinates, b.Splat(operands.divisor, lanes)});
  std::array<ValueId, 2> gradients = differences(coordinates);
  // A bias of one doubles the footprint.
  if (const ValueId bias = std::exchange(operands.bias, {})) {
    const ValueId scale = b.Splat(b.Emit(ir::Op::Exp2, {bias}), lanes);
    for (ValueId& gradient : gradients) gradient = b.Emit(ir::Op::Mul, {gradient, scale});
  }
  operands.dx = gradients[0];
  operands.dy = gradients[1];
  const ir::Op op = inst.op == ir::Op::ImageSample ? ir::Op::ImageSampleLevel : inst.op;
  const ValueId result = EmitImage(b, op, inst.type, operands);
  b.module()[result].name = inst.name;
  return result;
}

ValueId CallTexture(ir::Builder& b, ir::Op op, ir::TypeId result, ir::Values args) {
  ir::ValueList present;
  for (const ValueId arg : args) {
    if (arg) present.push_back(arg);
  }
  return b.Emit(op, result, present);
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
