// Implements spirv/reader/memory/places.h.
#include "spirv/reader/memory/places.h"

#include <algorithm>

#include "spirv/reader/function/composites.h"

namespace tincture::spirv {
namespace {

// A path is no longer than its type is deep. This many more levels are left for choices between places.
constexpr uint32_t kChoiceDepth = 64;

}  // namespace

bool IsPlaceType(const Binary& binary, uint32_t type) {
  if (binary[type].op == SpvOpTypePointer) return binary.StorageClassOf(type) != SpvStorageClassPhysicalStorageBuffer;
  while (binary[type].op == SpvOpTypeArray || binary[type].op == SpvOpTypeRuntimeArray) type = binary.Inst(type)[2];
  const uint32_t op = binary[type].op;
  return op == SpvOpTypeImage || op == SpvOpTypeSampler || op == SpvOpTypeSampledImage;
}

PlaceId Places::Add(Place place) {
  const uint32_t depth = std::max(places_[place.base].depth, places_[place.other].depth) + 1U;
  const uint32_t limit = std::min<uint32_t>(r.limits.max_type_depth, UINT16_MAX - kChoiceDepth - 1);
  if (depth > limit + kChoiceDepth) {
    r.errors.OverLimit("the depth of a pointer", "max_type_depth", r.limits.max_type_depth);
    return {};
  }
  place.depth = static_cast<uint16_t>(depth);
  return places_.Add(place);
}

PlaceId Places::Step(PlaceId base, Operand index) { return Add({PlaceKind::kStep, 0, base, {}, index}); }

ValueId Places::Condition(const Place& choice) {
  if (choice.kind == PlaceKind::kChoice) return Resolve(choice.operand);
  return r.b.Emit(Op::Equal, {r.b.Load(choice.operand.value), r.b.U32(choice.operand.id)});
}

uint32_t Places::VariableUnder(PlaceId place) const {
  while (places_[place].base) place = places_[place].base;
  return places_[place].kind == PlaceKind::kVariable ? places_[place].operand.id : 0;
}

PlaceId Places::Find(uint32_t id) {
  const Def& def = r.binary[id];
  if (def.op == SpvOpVariable) {
    const bool is_global = def.offset < r.binary.first_function;
    const PlaceId place = is_global ? places_.Add({PlaceKind::kVariable, 1, {}, {}, {id, {}}}) : DeclareLocal(id);
    Define(id, place);
    return place;
  }
  if (r.binary[def.type].op == SpvOpTypePointer && !IsPlaceType(r.binary, def.type)) r.types.Of(def.type);
  if (def.op == SpvOpConstantNull || def.op == SpvOpUndef) r.errors.Unsupported({"null or undefined pointers"});
  r.errors.Invalid({r.binary.Quote(id), " is not a pointer, texture or sampler here"});
  return {};
}

PlaceId Places::DeclareLocal(uint32_t id) {
  const TypeId type = r.errors.OnBehalfOf(id, [&] { return r.types.Of(r.binary.Pointee(r.binary[id].type)); });
  if (!type) {
    r.errors.Invalid({"variable ", r.binary.Quote(id), " has no type"});
    return {};
  }
  return places_.Add({PlaceKind::kLocal, 1, {}, {}, {0, r.b.Local(type, r.binary.Name(id))}});
}

// The Element operand moves along the array that the base points into.
PlaceId Places::Displace(PlaceId base, uint32_t element) {
  if (r.constants.KnownInteger(element) == 0) return base;
  const Place step = places_[base];
  if (step.kind != PlaceKind::kStep) {
    if (base) r.errors.Unsupported({"arithmetic on pointers that are chosen at run time"});
    return {};
  }
  const ValueId index = AsIndex(r, Resolve(step.operand));
  const ValueId distance = r.b.Convert(AsIndex(r, r.values.Of(element)), r.b.TypeOf(index));
  return Step(step.base, {0, r.b.Emit(Op::Add, {index, distance})});
}

void Places::ReadAccessChain(Instruction inst) {
  PlaceId place = Of(inst[3]);
  const bool displaces = inst.op() == SpvOpPtrAccessChain;
  if (displaces) place = Displace(place, inst[4]);
  for (const uint32_t index : inst.From(displaces ? 5 : 4)) place = Step(place, {index, {}});
  Define(inst[2], place);
}

// The halves of a pair are never pairs.
PlaceId Places::HalfOf(uint32_t id) {
  const PlaceId place = Of(id);
  return places_[place].kind == PlaceKind::kPair ? places_[place].base : place;
}

void Places::ReadCopy(Instruction inst) {
  switch (inst.op()) {
    case SpvOpUndef: return;
    case SpvOpSelect: return Define(inst[2], Add({PlaceKind::kChoice, 0, Of(inst[4]), Of(inst[5]), {inst[3], {}}}));
    case SpvOpSampledImage: return Define(inst[2], Add({PlaceKind::kPair, 0, HalfOf(inst[3]), HalfOf(inst[4]), {}}));
    case SpvOpImage: return Define(inst[2], HalfOf(inst[3]));
    case SpvOpCopyObject:
    case SpvOpCompositeExtract: {
      PlaceId place = Of(inst[3]);
      for (const uint32_t index : inst.From(4)) place = Step(place, {0, r.b.U32(index)});
      return Define(inst[2], place);
    }
    default: r.types.Of(inst[1]); r.errors.Invalid({OpcodeName(inst.op()), " cannot give a pointer"});
  }
}

}  // namespace tincture::spirv
