// Gives pointers and handles their places, and reads the instructions that use them.
#include "spirv/reader/memory/memory.h"

#include <algorithm>

#include "spirv/reader/function/composites.h"
#include "spirv/reader/memory/cursor.h"

namespace tincture::spirv {
namespace {

// A path is no longer than its type is deep. This many more levels are left for choices between places.
constexpr uint32_t kChoiceDepth = 64;

uint32_t AccessFlags(uint32_t memory_operands) {
  return (memory_operands & SpvMemoryAccessVolatileMask) != 0 ? ir::kVolatile : 0;
}

PlaceId AddStep(Reader& r, PlaceId base, Operand index) {
  const Place step = {PlaceKind::kStep, static_cast<uint16_t>(r.places[base].depth + 1), base, {}, index};
  return step.depth <= kChoiceDepth ? r.places.Add(step) : AddPlace(r, step);
}

PlaceId DeclareLocal(Reader& r, uint32_t id) {
  const TypeId type = r.errors.OnBehalfOf(id, [&] { return r.types.Of(r.binary.Pointee(r.binary[id].type)); });
  if (!type) {
    r.errors.Invalid({"variable ", r.binary.Quote(id), " has no type"});
    return {};
  }
  const PlaceId place = r.places.Add({PlaceKind::kLocal, 1, {}, {}, {0, r.b.Local(type, r.binary.Name(id))}});
  DefinePlace(r, id, place);
  return place;
}

// The Element operand moves along the array that the base points into.
PlaceId Displace(Reader& r, PlaceId base, uint32_t element) {
  if (r.constants.KnownInteger(element) == 0) return base;
  const Place step = r.places[base];
  if (step.kind != PlaceKind::kStep) {
    if (base) r.errors.Unsupported({"arithmetic on pointers that are chosen at run time"});
    return {};
  }
  const ValueId index = AsIndex(r, Resolve(r, step.operand));
  const ValueId distance = r.b.Convert(AsIndex(r, r.values.Of(element)), r.b.TypeOf(index));
  return AddStep(r, step.base, {0, r.b.Emit(Op::Add, {index, distance})});
}

void AccessChain(Reader& r, Instruction inst) {
  PlaceId place = PlaceOf(r, inst[3]);
  const bool displaces = inst.op() == SpvOpPtrAccessChain;
  if (displaces) place = Displace(r, place, inst[4]);
  for (const uint32_t index : inst.From(displaces ? 5 : 4)) place = AddStep(r, place, {index, {}});
  DefinePlace(r, inst[2], place);
}

uint32_t VariableUnder(const Reader& r, PlaceId place) {
  while (r.places[place].base) place = r.places[place].base;
  return r.places[place].kind == PlaceKind::kVariable ? r.places[place].operand.id : 0;
}

void ReadLoad(Reader& r, Instruction inst) {
  const PlaceId place = PlaceOf(r, inst[3]);
  if (!r.types.HasValues(inst[1]) && r.binary[inst[1]].op != SpvOpTypePointer && IsPlaceType(r, inst[1])) {
    return DefinePlace(r, inst[2], place);
  }
  const uint32_t variable = r.types.HasValues(inst[1]) ? 0 : VariableUnder(r, place);
  const TypeId type = r.errors.OnBehalfOf(variable, [&] { return r.types.Of(inst[1]); });
  const ValueId value = type ? LoadPlace(r, place, type, AccessFlags(inst[4])) : ValueId{};
  if (!type || r.b.TypeOf(value) != type)
    r.errors.Invalid({"a load does not have the type that its pointer points to"});
  r.values.Define(inst[2], value);
}

void ReadStore(Reader& r, Instruction inst) {
  const PlaceId place = PlaceOf(r, inst[1]);
  if (DefinedPlace(r, inst[2])) r.types.Of(r.binary.TypeOf(inst[2]));
  StorePlace(r, place, r.values.Of(inst[2]), AccessFlags(inst[3]));
}

ValueId ArrayLengthAt(Reader& r, Cursor block, uint32_t member) {
  const Cursor array = Step(r, block, r.b.U32(member));
  const Shape& shape = r.shapes[array.shape];
  if (shape.kind == ShapeKind::kRawElements) return RawArrayLength(r, array, shape.number);
  return r.b.Emit(Op::ArrayLength, ir::kU32, {array.pointer});
}

void EmitArrayLength(Reader& r, Instruction inst) {
  ValueId length =
      AtPlace(r, PlaceOf(r, inst[3]), ir::kU32, [&](const Cursor& block) { return ArrayLengthAt(r, block, inst[4]); });
  const TypeId type = r.types.Of(inst[1]);
  length = ir::IsVector(type) ? r.b.Construct(type, {length, r.b.U32(0)}) : r.b.Convert(length, type);
  r.values.Define(inst[2], length);
}

// The halves of a pair are never pairs.
PlaceId TextureOf(const Reader& r, PlaceId place) {
  return r.places[place].kind == PlaceKind::kPair ? r.places[place].base : place;
}

void EmitRarerMemory(Reader& r, Instruction inst) {
  switch (inst.op()) {
    case SpvOpCopyMemory: return StoreTo(r, inst[1], LoadFrom(r, inst[2]));
    case SpvOpArrayLength: return EmitArrayLength(r, inst);
    case SpvOpVariable:
      // Without an initializer it is declared on first use. Either way it starts as zero.
      if (inst[4] != 0 && r.binary[inst[4]].op != SpvOpConstantNull) StoreTo(r, inst[2], r.values.Of(inst[4]));
      return;
    case SpvOpSampledImage:
      return DefinePlace(
          r, inst[2],
          AddPlace(r, {PlaceKind::kPair, 0, TextureOf(r, PlaceOf(r, inst[3])), TextureOf(r, PlaceOf(r, inst[4])), {}}));
    case SpvOpImage: return DefinePlace(r, inst[2], TextureOf(r, PlaceOf(r, inst[3])));
    default: return;  // An OpImageTexelPointer is read by the atomic that uses it.
  }
}

}  // namespace

bool IsPlaceType(const Reader& r, uint32_t type) {
  if (r.binary[type].op == SpvOpTypePointer)
    return r.binary.StorageClassOf(type) != SpvStorageClassPhysicalStorageBuffer;
  while (r.binary[type].op == SpvOpTypeArray || r.binary[type].op == SpvOpTypeRuntimeArray)
    type = r.binary.Inst(type)[2];
  const uint32_t op = r.binary[type].op;
  return op == SpvOpTypeImage || op == SpvOpTypeSampler || op == SpvOpTypeSampledImage;
}

PlaceId AddPlace(Reader& r, Place place) {
  const uint32_t depth = std::max(r.places[place.base].depth, r.places[place.other].depth) + 1U;
  const uint32_t limit = std::min<uint32_t>(r.limits.max_type_depth, UINT16_MAX - kChoiceDepth - 1);
  if (depth > limit + kChoiceDepth) {
    r.diagnostics.OverLimit(r.b.source(), "the depth of a pointer", "max_type_depth", r.limits.max_type_depth);
    return {};
  }
  place.depth = static_cast<uint16_t>(depth);
  return r.places.Add(place);
}

PlaceId FindPlace(Reader& r, uint32_t id) {
  const Def& def = r.binary[id];
  if (def.op == SpvOpVariable) {
    if (def.offset < r.binary.first_function) return r.places.Add({PlaceKind::kVariable, 1, {}, {}, {id, {}}});
    return DeclareLocal(r, id);
  }
  if (r.binary[def.type].op == SpvOpTypePointer && !IsPlaceType(r, def.type)) r.types.Of(def.type);
  if (def.op == SpvOpConstantNull || def.op == SpvOpUndef) r.errors.Unsupported({"null or undefined pointers"});
  r.errors.Invalid({r.binary.Quote(id), " is not a pointer, texture or sampler here"});
  return {};
}

ValueId ChoiceCondition(Reader& r, const Place& choice) {
  if (choice.kind == PlaceKind::kChoice) return Resolve(r, choice.operand);
  return r.b.Emit(Op::Equal, {r.b.Load(choice.operand.value), r.b.U32(choice.operand.id)});
}

ValueId LoadFrom(Reader& r, uint32_t pointer) {
  const PlaceId place = PlaceOf(r, pointer);
  return LoadPlace(r, place, r.types.Of(r.binary.Pointee(r.binary.TypeOf(pointer))), 0);
}

void StoreTo(Reader& r, uint32_t pointer, ValueId value) { StorePlace(r, PlaceOf(r, pointer), value, 0); }

void EmitPlaceCopy(Reader& r, Instruction inst) {
  if (inst.op() == SpvOpUndef) return;
  if (inst.op() == SpvOpSelect) {
    return DefinePlace(r, inst[2],
                       AddPlace(r, {PlaceKind::kChoice, 0, PlaceOf(r, inst[4]), PlaceOf(r, inst[5]), {inst[3], {}}}));
  }
  if (inst.op() != SpvOpCopyObject && inst.op() != SpvOpCompositeExtract) {
    r.types.Of(inst[1]);
    r.errors.Invalid({OpcodeName(inst.op()), " cannot give a pointer"});
    return;
  }
  PlaceId place = PlaceOf(r, inst[3]);
  for (const uint32_t index : inst.From(4)) place = AddStep(r, place, {0, r.b.U32(index)});
  DefinePlace(r, inst[2], place);
}

void EmitMemory(Reader& r, Instruction inst) {
  switch (inst.op()) {
    case SpvOpLoad: return ReadLoad(r, inst);
    case SpvOpStore: return ReadStore(r, inst);
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain: return AccessChain(r, inst);
    default: return EmitRarerMemory(r, inst);
  }
}

}  // namespace tincture::spirv
