// Walks a place from its root to a cursor, or to the resource that it names.
#include <algorithm>

#include "spirv/reader/constants/constants.h"
#include "spirv/reader/function/composites.h"
#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/cursor.h"
#include "spirv/reader/memory/memory.h"
#include "spirv/reader/memory/variables.h"

namespace tincture::spirv {
namespace {

// The steps still to take, linked through the stack.
struct Path {
  Operand index;
  const Path* next = nullptr;
};

// Takes the steps that choose among an array of resources, and gives the index into the flattened array.
ValueId FlatIndex(Reader& r, uint32_t variable, const Path*& path) {
  ValueId flat;
  uint32_t type = r.binary.Pointee(r.binary.TypeOf(variable));
  for (; r.binary[type].op == SpvOpTypeArray || r.binary[type].op == SpvOpTypeRuntimeArray;
       type = r.binary.Inst(type)[2]) {
    if (path == nullptr)
      return r.errors.Unsupported({"arrays of resources that are used whole, like ", r.binary.Quote(variable)});
    const ValueId index = AsIndex(r, Resolve(r, path->index));
    path = path->next;
    if (!flat) {
      flat = index;
    } else if (const uint32_t count = ArrayLength(r, type);
               r.module[flat].op == Op::Constant && r.module[index].op == Op::Constant) {
      flat = r.b.U32((r.module[flat].imm * count) + r.module[index].imm);
    } else {
      const ValueId row = r.b.Emit(Op::Mul, {r.b.Convert(flat, ir::kU32), r.b.U32(count)});
      flat = r.b.Emit(Op::Add, {row, r.b.Convert(index, ir::kU32)});
    }
  }
  return flat;
}

class Walker {
 public:
  // If `loading`, a whole input may be loaded and indexed, where a write would need a switch.
  Walker(Reader& reader, TypeId result, bool loading, absl::FunctionRef<ValueId(const Cursor&)> use)
      : r(reader), result_(result), loading_(loading), use_(use) {}

  ValueId Visit(PlaceId id, const Path* path) {
    const Place& place = r.places[id];
    switch (place.kind) {
      case PlaceKind::kStep: {
        const Path step = {place.operand, path};
        return Visit(place.base, &step);
      }
      case PlaceKind::kLocal: return Descend({.pointer = place.operand.value, .shape = {}, .dynamic = {}}, path);
      case PlaceKind::kVariable: return VisitVariable(place.operand.id, path);
      case PlaceKind::kChoice:
      case PlaceKind::kTagged: return Choose(place, path);
      default: return r.errors.Invalid({"memory is reached through something that is not a pointer"});
    }
  }

 private:
  ValueId VisitVariable(uint32_t variable, const Path* path) {
    if (r.root_of[variable] != 0 && !r.read_only_view) {
      return Descend(StartAt(r, r.roots[r.root_of[variable] - 1]), path);
    }
    if (r.root_of[variable] != 0 || !IsBufferArray(r, variable)) {
      return Descend(StartAt(r, RootOf(r, variable)), path);
    }
    const ValueId index = FlatIndex(r, variable, path);
    if (!index) return {};
    return SwitchOnIndex(r, index, ResourceCount(r, variable), result_, [&](uint32_t element) {
      return Descend(StartAt(r, ElementRoot(r, variable, element)), path);
    });
  }

  ValueId Choose(Place place, const Path* path) {
    if (r.errors.Exhausted()) return {};
    const ValueId condition = ChoiceCondition(r, place);
    const ValueId chosen = result_ ? r.b.Local(result_, "chosen") : ValueId{};
    const auto arm = [&](PlaceId alternative) {
      return r.b.MakeBlock([&] {
        const ValueId value = Visit(alternative, path);
        if (chosen) r.b.Store(chosen, value);
      });
    };
    const ir::BlockId then_block = arm(place.base);
    r.b.If(condition, then_block, arm(place.other));
    return chosen ? r.b.Load(chosen) : ValueId{};
  }

  ValueId Descend(Cursor cursor, const Path* path) {
    for (; path != nullptr; path = path->next) {
      const ValueId index = AsIndex(r, Resolve(r, path->index));
      if (cursor.shape && NeedsConstantIndex(r, cursor)) {
        if (!loading_ || r.module[index].op == Op::Constant) return DescendEach(cursor, index, path->next);
        cursor = {.pointer = Load(r, cursor), .shape = {}, .dynamic = {}};
      }
      cursor = Step(r, cursor, index);
    }
    return use_(cursor);
  }

  ValueId DescendEach(const Cursor& cursor, ValueId index, const Path* path) {
    return SwitchOnIndex(r, index, std::max(PartCount(r, cursor), 1U), result_,
                         [&](uint32_t part) { return Descend(Step(r, cursor, r.b.U32(part)), path); });
  }

  Reader& r;
  TypeId result_;
  bool loading_;
  absl::FunctionRef<ValueId(const Cursor&)> use_;
};

// The walk for most places, which lie in a variable that has been met and is kept as it is. For any other it gives
// "none" and emits nothing.
ValueId PlainPointer(Reader& r, PlaceId id) {
  const Place place = r.places[id];
  if (place.kind == PlaceKind::kLocal) return place.operand.value;
  if (place.kind == PlaceKind::kStep) {
    const ValueId base = PlainPointer(r, place.base);
    return base ? PartAt(r, base, AsIndex(r, Resolve(r, place.operand))) : base;
  }
  if (place.kind != PlaceKind::kVariable || r.root_of[place.operand.id] == 0 || r.read_only_view) return {};
  const Root& root = r.roots[r.root_of[place.operand.id] - 1];
  return !root.shape && root.access_flags == 0 && ir::IsPointer(r.module[root.pointer].space) ? root.pointer
                                                                                              : ValueId{};
}

ResourceRef ResourceAt(Reader& r, PlaceId id, const Path* path) {
  const Place place = r.places[id];
  if (place.kind == PlaceKind::kStep) {
    const Path step = {place.operand, path};
    return ResourceAt(r, place.base, &step);
  }
  if (place.kind == PlaceKind::kChoice || place.kind == PlaceKind::kTagged) {
    r.errors.Unsupported({"choice between textures or samplers at run time, other than by an index into an array"});
    return {};
  }
  const uint32_t variable = place.operand.id;
  if (place.kind != PlaceKind::kVariable || r.binary.Inst(variable)[3] != SpvStorageClassUniformConstant) {
    if (place.kind == PlaceKind::kVariable) r.types.Of(ResourceType(r, variable));
    r.errors.Invalid({"a texture or sampler does not come from a descriptor"});
    return {};
  }
  const bool is_array = ResourceType(r, variable) != r.binary.Pointee(r.binary.TypeOf(variable));
  const ValueId index = FlatIndex(r, variable, path);
  if (path != nullptr) r.errors.Unsupported({"textures or samplers inside a struct, like ", r.binary.Quote(variable)});
  return path != nullptr || (is_array && !index) ? ResourceRef{} : ResourceRef{variable, index};
}

}  // namespace

ValueId AtPlace(Reader& r, PlaceId place, TypeId result, absl::FunctionRef<ValueId(const Cursor&)> use) {
  return Walker(r, result, false, use).Visit(place, nullptr);
}

ValueId LoadPlace(Reader& r, PlaceId place, TypeId type, uint32_t access_flags) {
  if (const ValueId pointer = PlainPointer(r, place)) {
    return r.b.Load(pointer, r.places[place].kind == PlaceKind::kLocal ? 0 : access_flags);
  }
  const auto load = [&](Cursor cursor) {
    cursor.access_flags |= access_flags;
    return Load(r, cursor);
  };
  return Walker(r, type, true, load).Visit(place, nullptr);
}

void StorePlace(Reader& r, PlaceId place, ValueId value, uint32_t access_flags) {
  if (const ValueId pointer = PlainPointer(r, place)) {
    return r.b.Store(pointer, value, r.places[place].kind == PlaceKind::kLocal ? 0 : access_flags);
  }
  AtPlace(r, place, {}, [&](Cursor cursor) {
    cursor.access_flags |= access_flags;
    Store(r, cursor, value);
    return ValueId{};
  });
}

Handles HandlesOf(Reader& r, uint32_t id) {
  const PlaceId place = PlaceOf(r, id);
  if (r.places[place].kind == PlaceKind::kPair) {
    const Place pair = r.places[place];
    return {ResourceAt(r, pair.base, nullptr), ResourceAt(r, pair.other, nullptr)};
  }
  const ResourceRef both = ResourceAt(r, place, nullptr);
  return {both, both};
}

}  // namespace tincture::spirv
