// Implements spirv/reader/memory/places.h.
#include "spirv/reader/memory/places.h"

#include <algorithm>

#include "spirv/binary/names.h"

namespace tincture::spirv {
namespace {

// A path is no longer than its type is deep. This many more levels are left for choices between places.
constexpr uint32_t kChoiceDepth = 64;

// The built-in that makes a variable a heap of descriptors, or 0. Both are newer than our oldest SPIRV-Headers.
uint32_t DescriptorHeapOf(const Binary& binary, uint32_t variable) {
  constexpr uint32_t kSamplerHeap = 5122, kResourceHeap = 5123;
  const uint32_t builtin = binary.Decoration(variable, SpvDecorationBuiltIn).value_or(0);
  return builtin == kSamplerHeap || builtin == kResourceHeap ? builtin : 0;
}

bool CanBeWords(uint32_t storage) {
  return storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassWorkgroup ||
         storage == SpvStorageClassUniform || storage == SpvStorageClassPushConstant;
}

}  // namespace

bool IsPlaceType(const Binary& binary, uint32_t type) {
  if (binary.IsPointer(type)) return binary.StorageClassOf(type) != SpvStorageClassPhysicalStorageBuffer;
  while (binary[type].op == SpvOpTypeArray || binary[type].op == SpvOpTypeRuntimeArray) type = binary.Inst(type)[2];
  const uint32_t op = binary[type].op;
  return op == SpvOpTypeImage || op == SpvOpTypeSampler || op == SpvOpTypeSampledImage;
}

bool Places::IsResultOfOddType(Instruction inst) const {
  if (!IsPlaceType(r.binary, inst[1])) return false;
  if (!r.binary.IsPointer(inst[1])) return true;
  return inst.op() == SpvOpPhi ? (uses_[inst[2]] & kAsValue) == 0 : inst.op() != SpvOpCompositeExtract;
}

PlaceId Places::Add(Place place) {
  if (place.base) place.in_words = places_[place.base].in_words && (!place.other || places_[place.other].in_words);
  if (place.kind == PlaceKind::kAddress) place.in_words = true;
  const uint32_t depth = std::max(places_[place.base].depth, places_[place.other].depth) + 1U;
  const uint32_t limit = std::min<uint32_t>(r.limits.max_type_depth, UINT16_MAX - kChoiceDepth - 1);
  if (depth > limit + kChoiceDepth) {
    r.errors.OverLimit("the depth of a pointer", "max_type_depth", r.limits.max_type_depth);
    return {};
  }
  place.depth = static_cast<uint16_t>(depth);
  return places_.Add(place);
}

// A part of what was refused is "none" too, and so draws no second complaint.
PlaceId Places::Step(PlaceId base, Operand index) {
  return base ? Add({PlaceKind::kStep, false, 0, base, {}, index}) : PlaceId{};
}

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
    if (const uint32_t heap = r.binary.has_untyped_pointers ? DescriptorHeapOf(r.binary, id) : 0) {
      r.errors.Unsupported({"descriptor heaps: ", Mention(Enumeration::kBuiltIn, heap)});
      return {};
    }
    const bool is_global = def.offset < r.binary.first_function;
    const PlaceId place = is_global ? places_.Add({PlaceKind::kVariable,
                                                   (uses_[id] & kInWords) != 0 && CanBeWords(r.binary.Inst(id)[3]),
                                                   1,
                                                   {},
                                                   {},
                                                   {id, {}}})
                                    : DeclareLocal(id);
    Define(id, place);
    return place;
  }
  const bool is_nowhere = def.op == SpvOpConstantNull || def.op == SpvOpUndef;
  if (r.binary.IsPointer(def.type) && (is_nowhere || r.values.Defined(id))) {
    const TypeId type = r.types.Of(def.type);
    if (!type) return {};
    return Add({.kind = PlaceKind::kAddress, .operand = {id, is_nowhere ? r.b.Zero(type) : ValueId{}}});
  }
  if (def.op == SpvOpUndef && IsPlaceType(r.binary, def.type)) {
    r.errors.Unsupported({"uses of an undefined texture or sampler"});
  } else {
    r.errors.Invalid({r.binary.Quote(id), " is not a pointer, texture or sampler here"});
  }
  return {};
}

PlaceId Places::DeclareLocal(uint32_t id) {
  const TypeId type = r.errors.OnBehalfOf(id, [&] { return r.types.Of(r.binary.Pointee(r.binary[id].type)); });
  if (!type) {
    r.errors.Invalid({"variable ", r.binary.Quote(id), " has no type"});
    return {};
  }
  return places_.Add({PlaceKind::kLocal, false, 1, {}, {}, {0, r.b.Local(type, r.binary.Name(id))}});
}

void Places::ReadAccessChain(Instruction inst) {
  PlaceId place = Of(inst[3]);
  for (const uint32_t index : inst.From(4)) place = Step(place, {index, {}});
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
    case SpvOpSelect:
      return Define(inst[2], Add({PlaceKind::kChoice, false, 0, Of(inst[4]), Of(inst[5]), {inst[3], {}}}));
    case SpvOpSampledImage:
      return Define(inst[2], Add({PlaceKind::kPair, false, 0, HalfOf(inst[3]), HalfOf(inst[4]), {}}));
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
