// Walks a place from its root to a cursor, or to the resource that it names.
#include <algorithm>
#include <utility>
#include <vector>

#include "ir/idioms.h"
#include "spirv/reader/function/composites.h"
#include "spirv/reader/memory/memory.h"
#include "spirv/reader/memory/raw/words.h"

namespace tincture::spirv {

ValueId Memory::PlainVariable(uint32_t variable, uint32_t access_flags) {
  const std::optional<Root>& root = variables.Known(variable);
  if (!root && !variables.LiesInArray(variable)) variables.RootOf(variable);
  const bool is_plain = root && !root->shape && (root->access_flags | access_flags) == 0;
  return is_plain && ir::IsPointer(r.module[root->pointer].space) ? root->pointer : ValueId{};
}

ValueId Memory::PlainStep(PlaceId id, uint32_t access_flags) {
  const ValueId base = PlainPointer(places[id].base, access_flags);
  if (!base) return base;
  // A member or a lane is named by its number, so the index need not become a value.
  const Operand index = places[id].operand;
  const Def& def = r.binary[index.id];
  const ir::Type& whole = r.module.types[r.b.TypeOf(base)];
  if (def.op == SpvOpConstant && (whole.kind == ir::TypeKind::kStruct || whole.kind == ir::TypeKind::kVector)) {
    const Numeric numeric = r.binary.NumericType(def.type);
    const uint32_t part = r.binary.At(def.offset)[3];
    const bool is_word = numeric.kind == Numeric::kInt && numeric.bits == 32 && numeric.lanes == 1;
    if (is_word && part < whole.count) return r.b.Part(base, part);
  }
  return PartAt(r, base, AsIndex(r, places.Resolve(index)));
}

ValueId Memory::At(PlaceId place, TypeId result, uint16_t piece, absl::FunctionRef<ValueId(const Cursor&)> use) {
  return Visit(place, nullptr, {result, false, use, piece});
}

ValueId Memory::Visit(PlaceId id, const Path* path, const Errand& errand) {
  const Place& place = places[id];
  switch (place.kind) {
    case PlaceKind::kStep: {
      const Path step = {place.operand, path};
      return Visit(place.base, &step, errand);
    }
    case PlaceKind::kView: {
      const Path view = {{}, path, ShapeId{place.operand.id}};
      return Visit(place.base, &view, errand);
    }
    case PlaceKind::kAddress: return VisitAddress(place.operand, path, errand);
    case PlaceKind::kLocal: return Descend({.pointer = place.operand.value, .shape = {}, .dynamic = {}}, path, errand);
    case PlaceKind::kVariable: return VisitVariable(place.operand.id, path, errand);
    case PlaceKind::kChoice:
    case PlaceKind::kTagged: return Choose(place, path, errand);
    default: return r.errors.Invalid({"memory is reached through something that is not a pointer"});
  }
}

ValueId Memory::VisitVariable(uint32_t variable, const Path* path, const Errand& errand) {
  if (variables.Known(variable) || !variables.LiesInArray(variable)) {
    return Descend(cursors_.StartAt(variables.RootOf(variable)), path, errand);
  }
  const ValueId index = IsBufferArray(r.binary, variable) ? FlatIndex(variable, path) : r.b.U32(0);
  Root root = variables.ArrayRoot(variable);
  if (!index || !root.pointer) return {};
  root.pointer = r.b.Index(root.pointer, index);
  return Descend(cursors_.StartAt(root), path, errand);
}

ValueId Memory::VisitAddress(Operand address, const Path* path, const Errand& errand) {
  ir::Builder& b = r.b;
  const ValueId value = places.Resolve(address);
  const uint32_t pointee = r.binary.Pointee(r.binary.TypeOf(address.id));
  ShapeId shape = pointee == 0 ? ShapeId{} : pointers.LayoutAt(address.id, pointee).shape;
  // A view does not say how the pointer under it is aligned.
  const bool starts_word = errand.piece == 0 && shapes[shape].align == 4;
  if (path != nullptr && path->view) shape = path->view;
  Cursor start = {.pointer = {}, .shape = shape, .access_flags = shapes[shape].access_flags, .dynamic = {}, .unit = 1};
  if (b.TypeOf(value) == ir::kU64) {
    start.pointer = b.Emit(Op::WordsAt, r.module.types.Array(ir::kU32, 0), {value});
    r.module[start.pointer].space = ir::Space::kStorage;
    if (!starts_word && !IsAtKeptAddress(r.module, start)) start = CountBytesFromStart(b, start);
    return Descend(start, path, errand);
  }
  start.dynamic = b.Part(value, 0);
  if (starts_word) {
    start.dynamic = b.Emit(Op::Div, {start.dynamic, b.U32(4)});
    start.unit = 4;
  }
  const uint32_t number_bits = VariableNumberBits(r.binary);
  const auto lies_in_array = [&](uint32_t variable) { return variables.LiesInArray(variable); };
  const auto root_of = [&](uint32_t variable) {
    return lies_in_array(variable) ? variables.ArrayRoot(variable) : variables.RootOf(variable);
  };
  const auto descend_in = [&](uint32_t variable) {
    if ((uses_[variable] & kInWords) == 0) {
      return r.errors.Unsupported({"variable pointers into ", r.binary.Quote(variable)});
    }
    const Root root = root_of(variable);
    if (!root.pointer) return ValueId{};
    Cursor cursor = start;
    cursor.pointer = root.pointer;
    if (lies_in_array(variable)) {
      cursor.pointer = b.Index(root.pointer, b.Emit(Op::ShiftRight, {b.Part(value, 1), b.U32(number_bits)}));
    }
    cursor.access_flags |= root.access_flags;
    return Descend(cursor, path, errand);
  };
  std::optional<IdStack> targets = variables.Under(address.id);
  if (!targets) return r.errors.Unsupported({"so many variable pointers that depend on one another"});
  if (targets->empty()) return errand.result ? b.Zero(errand.result) : ValueId{};
  std::vector<uint32_t> numbers;
  NumberMap is_listed;
  for (const uint32_t variable : std::exchange(*targets, {})) {
    if (is_listed[variables.NumberOf(variable)]++ != 0) {
      start.access_flags |= root_of(variable).access_flags;
    } else {
      targets->push_back(variable);
      numbers.push_back(variables.NumberOf(variable));
    }
  }
  if (targets->size() == 1) return descend_in(targets->front());

  ValueId number = b.Part(value, 1);
  if (std::ranges::any_of(*targets, lies_in_array)) number = b.Emit(Op::And, {number, b.U32((1U << number_bits) - 1)});
  return EmitChoice(b, number, numbers, errand.result,
                    [&](uint32_t i) { return r.errors.Exhausted() ? ValueId{} : descend_in((*targets)[i]); });
}

ValueId Memory::Choose(Place place, const Path* path, const Errand& errand) {
  if (r.errors.Exhausted()) return {};
  const ValueId condition = places.Condition(place);
  const ValueId chosen = errand.result ? r.b.Local(errand.result, "chosen") : ValueId{};
  const auto arm = [&](PlaceId alternative) {
    return r.b.MakeBlock([&] {
      const ValueId value = Visit(alternative, path, errand);
      if (chosen) r.b.Store(chosen, value);
    });
  };
  const ir::BlockId then_block = arm(place.base);
  r.b.If(condition, then_block, arm(place.other));
  return chosen ? r.b.Load(chosen) : ValueId{};
}

ValueId Memory::Descend(Cursor cursor, const Path* path, const Errand& errand) {
  for (; path != nullptr; path = path->next) {
    if (path->view) {
      cursor.shape = path->view;
      continue;
    }
    ValueId index = places.Resolve(path->index);
    // Elsewhere a negative index has no meaning, and compilers have left unsigned bytes as they were.
    if (r.module[cursor.pointer].op == Op::WordsAt && ir::IsNarrowInteger(r.b.TypeOf(index))) {
      index = r.b.Convert(index, ir::WithSign(r.b.TypeOf(index), true));
    }
    const bool reaches_far = ir::IsInteger64(r.b.TypeOf(index)) && IsAtKeptAddress(r.module, cursor) &&
                             shapes[cursor.shape].kind == ShapeKind::kRawElements;
    if (!reaches_far) index = AsIndex(r, index);
    if (cursor.shape && cursors_.NeedsConstantIndex(cursor)) {
      if (!errand.only_loads || r.module[index].op == Op::Constant) {
        return SwitchOnIndex(r, index, std::max(cursors_.PartCount(cursor), 1U), errand.result, [&](uint32_t part) {
          return Descend(cursors_.Step(cursor, r.b.U32(part)), path->next, errand);
        });
      }
      cursor = {.pointer = cursors_.Load(cursor), .shape = {}, .dynamic = {}};
    }
    cursor = cursors_.Step(cursor, index);
  }
  cursor.piece = errand.piece;
  // A part of a word may be aligned though its struct is not.
  if (cursor.at % 4 != 0 && CountsWordsFromAddress(r.module, cursor)) cursor = CountBytesFromStart(r.b, cursor);
  return errand.use(cursor);
}

// Takes the steps that choose among an array of resources, and gives the index into the flattened array.
ValueId Memory::FlatIndex(uint32_t variable, const Path*& path) {
  ValueId flat;
  uint32_t type = r.binary.HeldType(variable);
  for (; r.binary[type].op == SpvOpTypeArray || r.binary[type].op == SpvOpTypeRuntimeArray;
       type = r.binary.Inst(type)[2]) {
    if (path == nullptr) {
      return r.errors.Unsupported({"arrays of resources that are used whole, like ", r.binary.Quote(variable)});
    }
    const ValueId index = AsIndex(r, places.Resolve(path->index));
    path = path->next;
    if (!flat) {
      flat = index;
    } else if (const uint32_t count = r.constants.ArrayLength(type);
               r.module[flat].op == Op::Constant && r.module[index].op == Op::Constant) {
      flat = r.b.U32((r.module[flat].imm * count) + r.module[index].imm);
    } else {
      const ValueId row = r.b.Emit(Op::Mul, {r.b.Convert(flat, ir::kU32), r.b.U32(count)});
      flat = r.b.Emit(Op::Add, {row, r.b.Convert(index, ir::kU32)});
    }
  }
  return flat;
}

ResourceRef Memory::ResourceAt(PlaceId id, const Path* path) {
  const Place place = places[id];
  if (place.kind == PlaceKind::kStep) {
    const Path step = {place.operand, path};
    return ResourceAt(place.base, &step);
  }
  if (place.kind == PlaceKind::kChoice || place.kind == PlaceKind::kTagged) {
    r.errors.Unsupported({"choice between textures or samplers at run time, other than by an index into an array"});
    return {};
  }
  const uint32_t variable = place.operand.id;
  if (place.kind != PlaceKind::kVariable || r.binary.Inst(variable)[3] != SpvStorageClassUniformConstant) {
    if (place.kind == PlaceKind::kVariable) r.types.Of(InnermostType(r.binary, variable));
    r.errors.Invalid({"a texture or sampler does not come from a descriptor"});
    return {};
  }
  const bool is_array = InnermostType(r.binary, variable) != r.binary.HeldType(variable);
  const ValueId index = FlatIndex(variable, path);
  if (path != nullptr) r.errors.Unsupported({"textures or samplers inside a struct, like ", r.binary.Quote(variable)});
  return path != nullptr || (is_array && !index) ? ResourceRef{} : ResourceRef{variable, index};
}

Handles Memory::HandlesOf(uint32_t id) {
  const PlaceId place = places.Of(id);
  if (places[place].kind == PlaceKind::kPair) {
    const Place pair = places[place];
    return {ResourceAt(pair.base, nullptr), ResourceAt(pair.other, nullptr)};
  }
  const ResourceRef both = ResourceAt(place, nullptr);
  return {both, both};
}

}  // namespace tincture::spirv
