// Implements spirv/reader/memory/pointers.h.
#include "spirv/reader/memory/pointers.h"

#include <utility>

#include "spirv/reader/function/composites.h"

namespace tincture::spirv {
namespace {

constexpr TypeId kVariablePointer = ir::VectorOf(ir::kU32, 2);

}  // namespace

RawLayout Pointers::LayoutAt(uint32_t pointer, uint32_t type) { return variables_.LayoutsUnder(pointer).Of(type); }

PlaceId Pointers::View(PlaceId place, uint32_t pointer, uint32_t type) {
  if (!places_[place].in_words) {
    if (place)
      r.errors.Unsupported({"pointers that change the type of memory other than buffers and workgroup memory"});
    return {};
  }
  return places_.Add({.kind = PlaceKind::kView, .base = place, .operand = {LayoutAt(pointer, type).shape.index, {}}});
}

ValueId Pointers::ValueOf(uint32_t pointer) {
  if (!r.types.Of(r.binary.TypeOf(pointer))) return {};
  if (std::exchange(is_finding_value_, true)) return r.errors.Invalid({"a pointer is used as an index or a condition"});
  const ValueId address = PositionOf(places_.Of(pointer)).address;
  is_finding_value_ = false;
  return address;
}

Pointers::Position Pointers::PositionOf(PlaceId id) {
  const Place place = places_[id];
  if (!id || r.errors.Exhausted()) return {};
  switch (place.kind) {
    case PlaceKind::kAddress: {
      const uint32_t pointee = r.binary.Pointee(r.binary.TypeOf(place.operand.id));
      const ValueId address = places_.Resolve(place.operand);
      return {address, pointee == 0 ? ShapeId{} : LayoutAt(place.operand.id, pointee).shape};
    }
    case PlaceKind::kVariable: {
      const uint32_t variable = place.operand.id;
      if (IsBufferArray(r.binary, variable)) return PositionOfBuffer(variable, {});
      if (!place.in_words) break;
      return {r.b.Construct(kVariablePointer, {r.b.U32(0), r.b.U32(variables_.NumberOf(variable))}),
              LayoutAt(variable, r.binary.HeldType(variable)).shape};
    }
    case PlaceKind::kView: return {PositionOf(place.base).address, ShapeId{place.operand.id}};
    case PlaceKind::kStep: {
      const Place base = places_[place.base];
      if (base.kind == PlaceKind::kVariable && base.in_words && IsBufferArray(r.binary, base.operand.id)) {
        return PositionOfBuffer(base.operand.id, AsIndex(r, places_.Resolve(place.operand)));
      }
      const Position whole = PositionOf(place.base);
      return whole.address ? PositionOfPart(whole, places_.Resolve(place.operand)) : whole;
    }
    case PlaceKind::kChoice:
    case PlaceKind::kTagged: {
      const Position first = PositionOf(place.base);
      const Position second = place.other == place.base ? first : PositionOf(place.other);
      return {r.b.Emit(Op::Select, {second.address, first.address, places_.Condition(place)}), first.shape};
    }
    default: break;
  }
  return {r.errors.Invalid({"a pointer is used as a value, and is no variable pointer"}), {}};
}

Pointers::Position Pointers::PositionOfBuffer(uint32_t variable, ValueId index) {
  ir::Builder& b = r.b;
  const uint32_t block = InnermostType(r.binary, variable);
  if (!index || r.binary.Inst(r.binary.HeldType(variable))[2] != block) {
    return {r.errors.Unsupported({"variable pointers to arrays of buffers, like ", r.binary.Quote(variable)}), {}};
  }
  const ValueId above = b.Emit(Op::ShiftLeft, {b.Convert(index, ir::kU32), b.U32(VariableNumberBits(r.binary))});
  const ValueId number = b.Emit(Op::Or, {above, b.U32(variables_.NumberOf(variable))});
  return {b.Construct(kVariablePointer, {b.U32(0), number}), LayoutAt(variable, block).shape};
}

Pointers::Position Pointers::PositionOfPart(Position whole, ValueId index) {
  const Shape shape = shapes_[whole.shape];
  if (shape.kind == ShapeKind::kRawElements) return {Advance(whole.address, index, shape.number), shape.element};
  const ir::Inst& member = r.module[AsIndex(r, index)];
  if (shape.kind != ShapeKind::kRawStruct || member.op != Op::Constant || member.imm >= shape.number) {
    return {r.errors.Invalid({"an access chain names a part that its type does not have"}), {}};
  }
  const ShapePart part = shapes_.Part(shape, member.imm);
  return {Advance(whole.address, r.b.U32(1), part.at), part.shape};
}

// The count is signed, whatever its type.
ValueId Pointers::Advance(ValueId address, ValueId count, uint32_t stride) {
  ir::Builder& b = r.b;
  if (!ir::IsScalar(b.TypeOf(count)) || !ir::IsInteger(b.TypeOf(count))) {
    return r.errors.Invalid({"an index is not an integer"});
  }
  const TypeId type = b.TypeOf(address) == ir::kU64 ? ir::kU64 : ir::kU32;
  ValueId bytes = b.Convert(b.Convert(count, ir::WithSign(b.TypeOf(count), true)), type);
  if (const std::optional<uint64_t> known = r.module.ScalarBits(bytes)) {
    if (*known == 0 || stride == 0) return address;
    bytes = b.Constant(type, type == ir::kU64 ? *known * stride : static_cast<uint32_t>(*known * stride));
  } else if (stride != 1) {
    bytes = b.Emit(Op::Mul, {bytes, b.Constant(type, stride)});
  }
  if (type == ir::kU64) return b.Emit(Op::Add, {address, bytes});
  const ValueId offset = b.Part(address, 0);
  const ValueId sum = r.module.ScalarBits(offset) == 0 ? bytes : b.Emit(Op::Add, {offset, bytes});
  return b.Construct(kVariablePointer, {sum, b.Part(address, 1)});
}

uint32_t Pointers::StrideOf(uint32_t pointer, uint32_t pointee) {
  const uint32_t type = r.binary.TypeOf(pointer);
  RawLayouts& layouts = variables_.LayoutsUnder(pointer);
  const uint32_t stride = layouts.is_packed() ? 0 : r.binary.Decoration(type, SpvDecorationArrayStride).value_or(0);
  return stride != 0 ? stride : layouts.Of(pointee).size;
}

// Outside words, the survey has found that the base is an element of an array with the pointer's stride.
PlaceId Pointers::Displace(const Chain& chain) {
  const PlaceId base = places_.Of(chain.base);
  const Place step = places_[base];
  if (!base || r.constants.KnownInteger(chain.element) == 0) return base;
  if (step.in_words) {
    const uint32_t pointee = chain.base_type != 0 ? chain.base_type : r.binary.Pointee(r.binary.TypeOf(chain.base));
    const ValueId start = PositionOf(base).address;
    const ValueId address = Advance(start, r.values.Of(chain.element), StrideOf(chain.base, pointee));
    if (!start || !address) return {};
    return places_.Add({.kind = PlaceKind::kAddress, .operand = {chain.base, address}});
  }
  if (step.kind != PlaceKind::kStep) {
    r.errors.Unsupported({"arithmetic on pointers other than into buffers, workgroup memory or an array"});
    return {};
  }
  const ValueId index = AsIndex(r, places_.Resolve(step.operand));
  const ValueId count = r.values.Of(chain.element);
  const ValueId distance = r.b.Convert(r.b.Convert(count, ir::WithSign(r.b.TypeOf(count), true)), r.b.TypeOf(index));
  return places_.Step(step.base, {0, r.b.Emit(Op::Add, {index, distance})});
}

void Pointers::ReadChain(Instruction inst) {
  const Chain chain(inst);
  PlaceId place = chain.element != 0 ? Displace(chain) : places_.Of(chain.base);
  // An array of buffers is no type that memory can have.
  const Place start = places_[place];
  const bool has_that_type =
      start.kind == PlaceKind::kVariable && r.binary.HeldType(start.operand.id) == chain.base_type;
  if (chain.base_type != 0 && !has_that_type) place = View(place, chain.base, chain.base_type);
  for (const uint32_t index : chain.indices) place = places_.Step(place, {index, {}});
  places_.Define(inst[2], place);
}

void Pointers::ReadCast(Instruction inst) {
  if (IsPlaceType(r.binary, inst[1])) {
    const uint32_t pointee = r.binary.Pointee(inst[1]);
    const PlaceId place = places_.Of(inst[3]);
    return places_.Define(inst[2], pointee == 0 ? place : View(place, inst[3], pointee));
  }
  if (IsPlaceType(r.binary, r.binary.TypeOf(inst[3]))) {
    r.errors.Unsupported({"the numeric values of pointers other than buffer addresses"});
  }
  const TypeId type = r.types.Of(inst[1]);
  const ValueId from = r.values.Of(inst[3]);
  if (inst.op() == SpvOpBitcast) return r.values.Define(inst[2], r.b.Bitcast(from, type));
  if (!ir::IsScalar(type) || !ir::IsInteger(type) || !ir::IsInteger(r.b.TypeOf(from))) {
    r.errors.Invalid({"an address is converted to or from something other than an integer"});
  }
  r.values.Define(inst[2], r.b.Convert(r.b.Convert(from, ir::WithSign(r.b.TypeOf(from), false)), type));
}

void Pointers::ReadComparison(Instruction inst) {
  ir::Builder& b = r.b;
  const ValueId left = r.values.Of(inst[3]);
  const ValueId right = r.values.Of(inst[4]);
  const bool is_address = b.TypeOf(left) == ir::kU64;
  const TypeId type = r.types.Of(inst[1]);
  ValueId result;
  if (inst.op() == SpvOpPtrDiff) {
    // Untyped pointers count bytes.
    const uint32_t pointee = r.binary.Pointee(r.binary.TypeOf(inst[3]));
    const uint32_t stride = pointee == 0 ? 1 : StrideOf(inst[3], pointee);
    const TypeId number = is_address ? ir::kI64 : ir::kI32;
    const ValueId bytes =
        is_address ? b.Emit(Op::Sub, {left, right}) : b.Emit(Op::Sub, {b.Part(left, 0), b.Part(right, 0)});
    result = b.Convert(b.Emit(Op::Div, {b.Convert(bytes, number), b.Constant(number, stride)}), type);
  } else {
    if (!is_address && variables_.NumbersAliasesApart()) {
      r.errors.Unsupported({"comparisons of pointers beside several buffers that stay apart on one binding"});
    }
    result = b.Emit(Op::Equal, {left, right});
    if (!is_address) result = b.Emit(Op::All, {result});
    if (inst.op() == SpvOpPtrNotEqual) result = b.Not(result);
  }
  if (b.TypeOf(result) != type) r.errors.Invalid({"a comparison of pointers does not give its result type"});
  r.values.Define(inst[2], result);
}

}  // namespace tincture::spirv
