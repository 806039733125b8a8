// Implements spirv/reader/images/image_operands.h.
#include "spirv/reader/images/image_operands.h"
#include "spirv/reader/function/composites.h"

#include <algorithm>
#include <array>

#include "spirv/reader/arithmetic/arithmetic.h"
#include "spirv/reader/interface/handles.h"

namespace tincture::spirv {
namespace {

using ir::kF32;
using ir::kU32;
using ir::Lanes;
using ir::ScalarOf;
using ir::VectorOf;

ValueId LaneOf(Reader& r, ValueId vector, uint32_t lane) {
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

// An i32 or u32 as an integer of 8, 16 or 64 bits. Only sizes can be the last, and they are not negative.
ValueId Resize(Reader& r, ValueId value, Numeric scalar) {
  const ValueId bits = r.b.Convert(value, kU32);
  return scalar.is_wide_int() ? r.b.Construct(VectorOf(kU32, 2), {bits, r.b.U32(0)}) : FromBits(r, bits, scalar);
}

}  // namespace

Image UseImage(Reader& r, ResourceRef resource) {
  Handle* handle = UseHandle(r, resource.variable);
  if (handle == nullptr) return {};
  if (handle->kind == HandleKind::kSampler) {
    r.errors.Invalid({"a sampler is used as an image"});
    return {};
  }
  return handle->as_layers ? Image{handle, {}, resource.index} : Image{handle, resource.index, {}};
}

ImageOperands ReadImageOperands(Reader& r, Instruction inst, uint32_t first, Handle& image) {
  ImageOperands operands;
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
  take(SpvImageOperandsLodMask, operands.lod);
  take(SpvImageOperandsGradMask, operands.dx);
  take(SpvImageOperandsGradMask, operands.dy);
  take(SpvImageOperandsConstOffsetMask, operands.offset);
  take(SpvImageOperandsOffsetMask, operands.offset);
  take(SpvImageOperandsConstOffsetsMask, operands.offsets);
  take(SpvImageOperandsSampleMask, operands.sample);
  take(SpvImageOperandsMinLodMask, operands.min_lod);
  take(SpvImageOperandsMakeTexelAvailableMask, scope);
  take(SpvImageOperandsMakeTexelVisibleMask, scope);
  take(SpvImageOperandsOffsetsMask, operands.offsets);
  if ((operands.mask & (SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask)) != 0) {
    RequireSign(r, image, (operands.mask & SpvImageOperandsSignExtendMask) != 0);
  }
  return operands;
}

ValueId WithImage(Reader& r, const Image& image, TypeId result, absl::FunctionRef<ValueId(ValueId)> emit) {
  const auto element = [&](uint32_t i) { return emit(HandleGlobal(r, *image.handle, HandlePart::kImage, i)); };
  if (!image.index || image.handle->count < 2) return element(0);
  return SwitchOnIndex(r, image.index, image.handle->count, result, element);
}

ValueId CallTexture(Reader& r, Op op, TypeId result, ir::Values args) {
  std::array<ValueId, 12> present;
  size_t count = 0;
  for (const ValueId arg : args) {
    if (arg) present[count++] = arg;
  }
  return r.b.Emit(op, result, {present.data(), count});
}

ValueId LanesOf(Reader& r, ValueId vector, uint32_t first, uint32_t count) {
  const ir::Inst inst = r.module[vector];
  if (first == 0 && count == Lanes(inst.type)) return vector;
  if (count == 0 || first + count > Lanes(inst.type)) {
    return r.errors.Invalid({"an operand or result of an image instruction has the wrong number of components"});
  }
  if (inst.op != Op::Construct) return r.b.Slice(vector, first, count);
  std::array<ValueId, 4> lanes;
  for (uint32_t i = 0; i < count; ++i) lanes[i] = LaneOf(r, vector, first + i);
  return r.b.Construct(VectorOf(ScalarOf(inst.type), count), {lanes.data(), count});
}

ValueId FloatOperand(Reader& r, uint32_t id) { return id == 0 ? ValueId{} : r.b.Convert(r.values.Of(id), kF32); }

ValueId IntegerOperand(Reader& r, uint32_t id) {
  if (id == 0) return {};
  const ValueId value = r.values.Of(id);
  const Numeric numeric = r.binary.NumericOf(id);
  if (numeric.kind != Numeric::kInt || numeric.lanes > 4)
    return r.errors.Invalid({r.binary.Quote(id), " is not an integer"});
  if (!numeric.is_wide_int()) return value;
  if (numeric.lanes == 1) return r.b.Part(value, 0);
  std::array<ValueId, 4> low_words;
  for (uint32_t i = 0; i < numeric.lanes; ++i) low_words[i] = r.b.Part(r.b.Part(value, i), 0);
  return r.b.Construct(VectorOf(kU32, numeric.lanes), {low_words.data(), numeric.lanes});
}

ValueId ExtendedOperand(Reader& r, uint32_t id, TypeId scalar) {
  if (id == 0) return {};
  const ValueId value = r.b.Convert(IntegerOperand(r, id), scalar);
  const Numeric numeric = r.binary.NumericOf(id);
  if (!numeric.is_narrow_int() || numeric.is_signed == (scalar == ir::kI32)) return value;
  return r.b.Emit(Op::ExtractBits, {value, r.b.U32(0), r.b.U32(numeric.bits)});
}

ValueId AxesOf(Reader& r, const Handle& image, ValueId vector, double y) {
  if (!vector) return {};
  const ValueId axes = LanesOf(r, vector, 0, image.axes);
  if (!image.was_1d) return axes;
  const TypeId scalar = r.b.TypeOf(axes);
  return r.b.Construct(VectorOf(scalar, 2), {axes, r.b.Number(scalar, y)});
}

bool IsZero(const Reader& r, ValueId value) {
  const auto is_zero = [&](ValueId lane) {
    const ir::Inst& inst = r.module[lane];
    return inst.op == Op::Zero || (inst.op == Op::Constant && (inst.type == kF32 ? inst.imm << 1 : inst.imm) == 0);
  };
  const ir::Inst& inst = r.module[value];
  if (inst.op != Op::Composite) return is_zero(value);
  const std::span<const ValueId> lanes = r.module.Args(inst);
  return std::all_of(lanes.begin(), lanes.end(), is_zero);
}

TypeId TexelType(const Handle& image) { return image.texture.depth ? kF32 : VectorOf(image.component, 4); }

ValueId ToResult(Reader& r, ValueId value, uint32_t type) {
  ir::Builder& b = r.b;
  const TypeId wanted = r.types.Of(type);
  Numeric numeric = r.binary.NumericType(type);
  const uint32_t lanes = numeric.lanes;
  if (b.TypeOf(value) == wanted && numeric.bits == 32) return value;
  if (b.TypeOf(value) == kF32 && lanes > 1) {
    value = b.Construct(VectorOf(kF32, 4), {value, b.Zero(kF32), b.Zero(kF32), b.Number(kF32, 1)});
  }
  value = LanesOf(r, value, 0, lanes);
  if (!value) return {};
  if ((numeric.kind == Numeric::kFloat) != ir::IsFloat(b.TypeOf(value))) {
    return r.errors.Invalid({"the result of an image instruction has the wrong component type"});
  }
  if (!numeric.is_narrow_int() && !numeric.is_wide_int()) return b.Convert(value, ScalarOf(wanted));
  numeric.lanes = 1;
  std::array<ValueId, 4> parts;
  for (uint32_t i = 0; i < lanes; ++i) parts[i] = Resize(r, LaneOf(r, value, i), numeric);
  return b.Construct(wanted, {parts.data(), lanes});
}

}  // namespace tincture::spirv
