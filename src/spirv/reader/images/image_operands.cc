// Implements spirv/reader/images/image_operands.h.
#include "spirv/reader/images/image_operands.h"
#include "spirv/reader/function/composites.h"

#include <array>

#include "spirv/reader/arithmetic/integers.h"

namespace tincture::spirv {
namespace {

using ir::kF32;
using ir::kU32;
using ir::Lanes;
using ir::ScalarOf;
using ir::VectorOf;

ValueId LaneOf(Context& r, ValueId vector, uint32_t lane) {
  const ir::Inst inst = r.module[vector];
  if (inst.op == Op::Construct && inst.arg_count > 1) {
    for (uint32_t i = 0, first = 0; i < inst.arg_count; ++i) {
      const ValueId part = r.module.Arg(inst, i);
      const uint32_t lanes = Lanes(r.b.TypeOf(part));
      if (lane < first + lanes) return r.b.Slice(part, lane - first, 1);
      first += lanes;
    }
  }
  return r.b.Slice(vector, lane, 1);
}

}  // namespace

OperandIds ReadOperandIds(Context& r, Instruction inst, uint32_t first) {
  OperandIds operands;
  operands.mask = inst[first];
  if (operands.mask == 0) return operands;
  uint32_t at = first + 1;
  const auto take = [&](uint32_t bit, uint32_t& id) {
    if ((operands.mask & bit) == 0) return;
    id = inst[at++];
    if (id == 0) r.errors.Invalid({"an image operand is missing"});
  };
  uint32_t scope = 0;
  take(SpvImageOperandsBiasMask, operands.bias);
  take(SpvImageOperandsLodMask, operands.level);
  take(SpvImageOperandsGradMask, operands.dx);
  take(SpvImageOperandsGradMask, operands.dy);
  take(SpvImageOperandsConstOffsetMask, operands.offset);
  take(SpvImageOperandsOffsetMask, operands.offset);
  take(SpvImageOperandsConstOffsetsMask, operands.offsets);
  take(SpvImageOperandsSampleMask, operands.sample);
  take(SpvImageOperandsMinLodMask, operands.min_level);
  take(SpvImageOperandsMakeTexelAvailableMask, scope);
  take(SpvImageOperandsMakeTexelVisibleMask, scope);
  take(SpvImageOperandsOffsetsMask, operands.offsets);
  return operands;
}

ValueId LanesOf(Context& r, ValueId vector, uint32_t first, uint32_t count) {
  const ir::Inst inst = r.module[vector];
  if (!vector) return {};
  if (first == 0 && count == Lanes(inst.type)) return vector;
  if (count == 0 || first + count > Lanes(inst.type)) {
    return r.errors.Invalid({"an operand or result of an image instruction has the wrong number of components"});
  }
  if (inst.op != Op::Construct) return r.b.Slice(vector, first, count);
  std::array<ValueId, 4> lanes;
  for (uint32_t i = 0; i < count; ++i) lanes[i] = LaneOf(r, vector, first + i);
  return r.b.Construct(VectorOf(ScalarOf(inst.type), count), {lanes.data(), count});
}

ValueId FloatOperand(Context& r, uint32_t id) { return id == 0 ? ValueId{} : r.b.Convert(r.values.Of(id), kF32); }

ValueId IntegerOperand(Context& r, uint32_t id) {
  if (id == 0) return {};
  const ValueId value = r.values.Of(id);
  const TypeId type = r.b.TypeOf(value);
  if (!ir::IsInteger(type)) return r.errors.Invalid({r.binary.Quote(id), " is not an integer"});
  return r.b.Convert(value, ir::IsSignedInteger(type) ? ir::kI32 : kU32);
}

ValueId ExtendedOperand(Context& r, uint32_t id, TypeId scalar) {
  return id == 0 ? ValueId{} : r.b.Convert(IntegerWithSign(r, id, IsSignedInteger(scalar)), scalar);
}

ValueId FourOffsets(Context& r, uint32_t id) {
  if (id == 0) return {};
  const ValueId given = r.values.Of(id);
  std::array<ValueId, 4> offsets;
  for (uint32_t i = 0; i < offsets.size(); ++i) offsets[i] = r.b.Convert(r.b.Part(given, i), ir::kI32);
  return r.b.Construct(r.module.types.Array(VectorOf(ir::kI32, 2), offsets.size()), offsets);
}

ValueId WrittenTexel(Context& r, uint32_t id, TypeId component) {
  const ValueId value = component == kF32 ? FloatOperand(r, id) : ExtendedOperand(r, id, component);
  const uint32_t lanes = Lanes(r.b.TypeOf(value));
  if (lanes == 0 || lanes == 4) return value;
  std::array<ValueId, 4> parts = {value};
  for (uint32_t i = 1; i < 5 - lanes; ++i) parts[i] = r.b.Zero(component);
  return r.b.Construct(VectorOf(component, 4), {parts.data(), 5 - lanes});
}

ValueId ToResult(Context& r, ValueId value, uint32_t type) {
  ir::Builder& b = r.b;
  const TypeId wanted = r.types.Of(type);
  const Numeric numeric = r.binary.NumericType(type);
  const uint32_t lanes = numeric.lanes;
  if (b.TypeOf(value) == wanted && numeric.bits == 32) return value;
  value = LanesOf(r, value, 0, lanes);
  if (!value) return {};
  if ((numeric.kind == Numeric::kFloat) != ir::IsFloat(b.TypeOf(value))) {
    return r.errors.Invalid({"the result of an image instruction has the wrong component type"});
  }
  return b.Convert(value, ScalarOf(wanted));
}

}  // namespace tincture::spirv
