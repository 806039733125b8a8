// Each part of a block is tried as it is; then, if that does not fit where the host put it, with its vectors as arrays
// of scalars, which need less alignment. Where the packing has no such arrays, it is tried as separate members.
// The size of a type counts one element of an array that is sized late, so such an array is also held to its room.
#include "spirv/reader/memory/layout.h"

#include <algorithm>
#include <string>
#include <vector>

namespace tincture::spirv {
namespace {

constexpr uint32_t kLongestSplit = 16;

}  // namespace

Layout Layouts::Of(uint32_t block, ir::Space space) {
  packing_ = PackingOf(r.module, space);
  // Most blocks are small and used once, and remembering one costs more than laying it out.
  constexpr uint32_t kSmallBlockWords = 34;
  const Instruction inst = r.binary.Inst(block);
  const Layout layout = inst.size() <= kSmallBlockWords ? Struct(inst, {}) : Remembered(inst, {});
  return layout.stored || PackingOf(r.module, space) == packing_ ? layout : Of(block, space);
}

Layout Layouts::Find(uint32_t type, Request request) {
  const Instruction inst = r.binary.Inst(type);
  if (inst.op() == SpvOpTypeStruct || inst.op() == SpvOpTypeArray || inst.op() == SpvOpTypeRuntimeArray) {
    return Remembered(inst, request);
  }
  if (r.binary.StorageClassOf(type) == SpvStorageClassPhysicalStorageBuffer) return {r.types.Of(type), {}};
  const Numeric numeric = r.binary.NumericType(type);
  if (numeric.kind == Numeric::kNone || numeric.kind == Numeric::kBool) return {};
  if (numeric.is_narrow_int() && !KeepsMemory(r.module)) return {};
  // A vector of 64-bit numbers is laid out as an array, whose elements may be too close.
  if (numeric.bits == 64 && numeric.lanes > 1 && !Allows(packing_, sizeof(uint64_t))) return {};
  const TypeId value = r.types.Of(type);
  if (inst.op() == SpvOpTypeMatrix) return Matrix(value, request);
  return ScalarOrVector(value, request);
}

template <class Make>
Layout Layouts::Memo(char kind, uint32_t a, uint32_t b, uint32_t c, Make make) {
  std::string key(1, kind);
  for (const uint32_t word : {a, b, c}) AppendKey(key, word);
  uint32_t index = known_.Find(key);
  if (index == 0) {
    const Layout layout = make();
    made_.push_back(layout);
    index = known_[key] = static_cast<uint32_t>(made_.size());
  }
  return made_[index - 1];
}

Layout Layouts::Remembered(Instruction inst, Request request) {
  const bool is_struct = inst.op() == SpvOpTypeStruct;
  if (r.binary.late_arrays.empty()) request.room = 0;
  if (is_struct) {
    request.matrix = {};
  } else {
    request.min_size = 0;
    if (r.binary[inst[2]].op < SpvOpTypeArray) return Array(inst, request);
  }
  const auto kind = static_cast<char>((static_cast<int>(packing_) << 2) | (request.packed ? 2 : 0) |
                                      (request.matrix.row_major ? 1 : 0));
  return Memo(kind, inst[1], request.room, is_struct ? request.min_size : request.matrix.stride,
              [&] { return is_struct ? Struct(inst, request) : Array(inst, request); });
}

ShapeId Layouts::AddShape(ShapeKind kind, TypeId value, ShapeId element, bool wrapped) {
  Shape shape;
  shape.kind = kind;
  shape.value = value;
  shape.element = element;
  shape.wrapped = wrapped;
  return shapes_.Add(shape);
}

Layout Layouts::ScalarOrVector(TypeId value, Request request) {
  if (!ir::IsVector(value) || !request.packed) return {value, {}};
  const TypeId lane = ir::ScalarOf(value);
  return Elements(value, {lane, {}}, types_[lane].size);
}

template <class LayElement>
Layout Layouts::ElementsOrPacked(TypeId value, uint32_t stride, Request request, LayElement lay_element) {
  const Layout layout = Elements(value, lay_element(request), stride);
  if (layout.stored || request.packed) return layout;
  request.packed = true;
  return Elements(value, lay_element(request), stride);
}

Layout Layouts::Matrix(TypeId value, Request request) {
  if (request.matrix.row_major) {
    request.matrix.row_major = false;
    const TypeId row = ir::VectorOf(ir::ScalarOf(value), types_[value].count);
    const Layout transposed = Matrix(ir::MatrixOf(row, ir::Lanes(types_[value].element)), request);
    return {transposed.stored, AddShape(ShapeKind::kRowMajor, value, transposed.shape)};
  }
  const TypeId column = types_[value].element;
  const uint32_t stride = request.matrix.stride;
  if (!Allows(packing_, stride)) return {};
  if (!request.packed && stride == types_.Stride(column)) return {value, {}};
  return ElementsOrPacked(value, stride, request, [&](Request part) { return ScalarOrVector(column, part); });
}

Layout Layouts::Array(Instruction inst, Request request) {
  const uint32_t stride = r.binary.Decoration(inst[1], SpvDecorationArrayStride).value_or(0);
  if (!Allows(packing_, stride)) NoteTightStride(r.module);
  const uint32_t room = request.room;
  request.min_size = stride;
  if (KeepsMemory(r.module)) request.room = stride;
  // The value's type is asked for only once the element is known to be expressible.
  const Layout element = Find(inst[2], request);
  if (!element.stored) return {};
  const Layout array = ElementsOrPacked(r.types.Of(inst[1]), stride, request, [&](Request part) {
    return part.packed == request.packed ? element : Find(inst[2], part);
  });
  return room != 0 && types_[array.stored].length ? WithinRoom(inst[1], array, room) : array;
}

// The stored array is as long as the host says, but has no more elements than the room holds. Its default must fit.
Layout Layouts::WithinRoom(uint32_t type, Layout array, uint32_t room) {
  const ir::Type stored = types_[array.stored];
  const uint32_t most = room / types_.Stride(stored.element);
  if (r.constants.DefaultLength(type) > most) return {};
  const auto cap = [&] {
    ir::Builder outside(r.module);
    outside.SetSource(r.binary[type].offset);
    const ValueId wanted = outside.Convert(stored.length, ir::kU32);
    const ValueId limit = outside.U32(most);
    const ValueId least = outside.Emit(Op::Select, {limit, wanted, outside.Emit(Op::Less, {wanted, limit})});
    return Layout{types_.OverrideArray(stored.element, outside.AddOverride(ir::kU32, r.module.AddName("size"), least)),
                  {}};
  };
  return {Memo('w', array.stored.index, most, 0, cap).stored,
          array.shape ? array.shape : AddShape(ShapeKind::kElements, array.stored)};
}

// A stored array for the lanes, columns or elements of `value`.
Layout Layouts::Elements(TypeId value, Layout element, uint32_t stride) {
  if (!value || !element.stored || !Allows(packing_, stride)) return {};
  if (stride < types_[element.stored].size || stride % types_[element.stored].align != 0) return {};
  const bool wrapped = stride != types_.Stride(element.stored);
  const TypeId slot = wrapped ? Padded(element.stored, stride) : element.stored;
  const ValueId length = types_[value].length;
  const TypeId stored = length ? types_.OverrideArray(slot, length) : types_.Array(slot, types_[value].count);
  if (stored == value && !element.shape) return {value, {}};
  return {stored, AddShape(ShapeKind::kElements, value, element.shape, wrapped)};
}

TypeId Layouts::Padded(TypeId element, uint32_t size) {
  const auto make = [&] {
    const ir::Member member = {r.module.AddName("value"), element, 0};
    return Layout{types_.LaidOutStruct(r.module.AddName("Padded"), {&member, 1}, size), {}};
  };
  return Memo('p', element.index, size, 0, make).stored;
}

Layout Layouts::Struct(Instruction inst, Request request) {
  Fields fields(inst.From(2).size(), r.module.pool);
  if (fields.empty()) return {};
  for (uint32_t i = 0; i < fields.size(); ++i) {
    const std::optional<uint32_t> offset = r.binary.MemberDecoration(inst[1], i, SpvDecorationOffset);
    if (!offset) return {};
    fields[i].index = i;
    fields[i].offset = *offset;
  }
  const auto position = [](const Field& field) { return PairKey(field.offset, field.index); };
  if (!std::ranges::is_sorted(fields, {}, position)) std::ranges::sort(fields, {}, position);
  for (size_t i = 0; i < fields.size(); ++i) {
    const uint64_t room = i + 1 < fields.size() ? fields[i + 1].offset - fields[i].offset : UINT64_MAX;
    Request member = request;
    if (room != UINT64_MAX) {
      member.room = KeepsMemory(r.module) ? static_cast<uint32_t>(room) : 0;
    } else if (request.room != 0) {
      if (fields[i].offset >= request.room) return {};
      member.room -= fields[i].offset;
    }
    if (!Fit(inst, fields[i], room, member)) return {};
  }
  const TypeId value = r.types.Of(inst[1]);
  if (IsValueType(value, fields, request.min_size)) return {value, {}};
  return StoredStruct(inst[1], value, fields, request.min_size);
}

bool Layouts::Fits(TypeId stored, uint32_t offset, uint64_t room) const {
  const ir::Type& type = types_[stored];
  if (!stored || offset % type.align != 0 || type.size > room) return false;
  if ((type.flags & ir::kHasRuntimeArray) != 0 && room != UINT64_MAX) return false;
  return ir::IsScalarOrVector(stored) || (Allows(packing_, offset) && PackedSize(packing_, type.size) <= room);
}

bool Layouts::Fit(Instruction parent, Field& field, uint64_t room, Request request) {
  const uint32_t type = parent[2 + field.index];
  request.matrix =
      r.binary[type].op > SpvOpTypeVector ? MatrixLayoutOf(r.binary, parent[1], field.index) : MatrixLayout{};
  request.min_size = 0;
  field.layout = Find(type, request);
  if (Fits(field.layout.stored, field.offset, room)) return true;
  if (!Allows(packing_, sizeof(uint32_t))) return Split(type, request.matrix, field, room);
  request.packed = true;
  field.layout = Find(type, request);
  return Fits(field.layout.stored, field.offset, room);
}

bool Layouts::Split(uint32_t type, MatrixLayout matrix, Field& field, uint64_t room) {
  const Instruction inst = r.binary.Inst(type);
  const bool is_matrix = inst.op() == SpvOpTypeMatrix;
  if (inst.op() != SpvOpTypeVector && inst.op() != SpvOpTypeArray && !is_matrix) return false;
  if (r.binary[inst[2]].op > SpvOpTypeVector) return false;
  TypeId part = Find(inst[2], {}).stored;
  if (!part) return false;
  const TypeId value = r.types.Of(type);
  TypeId whole = value;
  if (is_matrix && matrix.row_major) {
    whole = ir::MatrixOf(ir::VectorOf(ir::ScalarOf(value), types_[value].count), ir::Lanes(part));
    part = types_[whole].element;
    if (!part) return false;
  }
  const uint32_t count = types_[whole].count;
  const uint32_t size = types_[part].size;
  uint32_t stride = is_matrix ? matrix.stride : size;
  if (inst.op() == SpvOpTypeArray) stride = r.binary.Decoration(type, SpvDecorationArrayStride).value_or(0);
  if (count == 0 || count > kLongestSplit || stride < size || (stride | field.offset) % types_[part].align != 0) {
    return false;
  }
  const uint64_t extent = (uint64_t{stride} * (count - 1)) + size;
  if (extent > room || field.offset + extent > INT32_MAX) return false;
  field.split_stride = stride;
  field.layout = {part, AddShape(ShapeKind::kSplit, whole)};
  if (is_matrix && matrix.row_major) field.layout.shape = AddShape(ShapeKind::kRowMajor, value, field.layout.shape);
  return true;
}

bool Layouts::IsValueType(TypeId value, const Fields& fields, uint32_t min_size) const {
  const std::span<const ir::Member> members = types_.Members(value);
  return members.size() == fields.size() && types_[value].size >= min_size &&
         std::ranges::all_of(fields, [&](const Field& field) {
           return !field.layout.shape && members[field.index].offset == field.offset;
         });
}

Layout Layouts::StoredStruct(uint32_t id, TypeId value, const Fields& fields, uint32_t min_size) {
  if (types_[value].count != fields.size()) return {};
  PoolVector<ir::Member> members(r.module.pool);
  members.reserve(fields.size() + 1);
  if (const uint32_t gap = fields[0].offset; gap != 0 && !KeepsMemory(r.module)) {
    members.push_back({r.module.AddName("padding"), gap < 4 ? ir::kF16 : ir::kU32, 0});
  }
  SmallVector<ShapePart, 8> parts(fields.size(), r.module.pool);
  for (const Field& field : fields) {
    parts[field.index] = {field.layout.shape, static_cast<uint32_t>(members.size())};
    if (field.split_stride == 0) {
      members.push_back({types_.Members(value)[field.index].name, field.layout.stored, field.offset});
      continue;
    }
    const TypeId whole = shapes_[shapes_.AsStored(field.layout.shape)].value;
    const std::string_view name = r.binary.MemberName(id, field.index);
    for (uint32_t i = 0; i < types_[whole].count; ++i) {
      const std::string suffix = ir::IsVector(whole) ? std::string(1, "xyzw"[i]) : absl::StrCat(i);
      members.push_back({r.module.AddName(StrCat({name.empty() ? "member" : name, "_", suffix})), field.layout.stored,
                         field.offset + (i * field.split_stride)});
    }
  }
  const ShapeId shape = AddShape(ShapeKind::kStruct, value);
  shapes_[shape].first_part = shapes_.AddParts(parts);
  return {types_.LaidOutStruct(types_[value].name, members, min_size), shape};
}

}  // namespace tincture::spirv
