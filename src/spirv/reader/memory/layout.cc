// Lays a type out with WGSL's structs and arrays. Each part is tried as it is; then, if that does not fit where the
// host put it, with its vectors as arrays of scalars, which need less alignment; then, in a uniform buffer, as
// separate members.
#include "spirv/reader/memory/layout.h"

#include <algorithm>
#include <string>

#include "absl/container/inlined_vector.h"
#include "spirv/reader/constants/constants.h"
#include "spirv/reader/memory/variable_uses.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kUniformAlign = 16;
constexpr uint32_t kLongestSplit = 16;

struct Request {
  bool atomic = false;  // On the way to a scalar that must stand alone, as an atomic if the variable has any.
  bool packed = false;
  MatrixLayout matrix;
  uint32_t min_size = 0;  // For a struct in an array: the stride.
};

class LayoutFinder {
 public:
  LayoutFinder(Reader& reader, LayoutRules rules, bool has_atomics)
      : r(reader), types_(reader.module.types), rules_(rules), has_atomics_(has_atomics) {}

  Layout Find(uint32_t type, Request request) {
    const Instruction inst = r.binary.Inst(type);
    if (rules_ == LayoutRules::kAnywhere && !request.atomic) return {r.types.Of(type), {}};
    if (inst.op() == SpvOpTypeStruct || inst.op() == SpvOpTypeArray || inst.op() == SpvOpTypeRuntimeArray) {
      return Remembered(inst, request);
    }
    const Numeric numeric = r.binary.NumericType(type);
    const bool is_double = numeric.kind == Numeric::kFloat && numeric.bits == 64;
    const bool odd = numeric.kind == Numeric::kBool || numeric.is_narrow_int() || is_double;
    if (numeric.kind == Numeric::kNone || (odd && rules_ != LayoutRules::kAnywhere)) return {};
    const TypeId value = r.types.Of(type);
    if (numeric.bits != 32) request.atomic = false;
    if (inst.op() == SpvOpTypeMatrix) return Matrix(value, request);
    if (numeric.is_wide_int() && numeric.lanes > 1 && rules_ == LayoutRules::kUniform) return {};
    return ScalarOrVector(value, request);
  }

  Layout Struct(Instruction inst, Request request);

 private:
  // A member on its way into a stored struct.
  struct Field {
    uint32_t index = 0;
    uint32_t offset = 0;
    uint32_t split_stride = 0;
    Layout layout;
  };

  ShapeId AddShape(ShapeKind kind, TypeId value, ShapeId element = {}, bool wrapped = false) {
    Shape shape;
    shape.kind = kind;
    shape.value = value;
    shape.element = element;
    shape.wrapped = wrapped;
    return r.shapes.Add(shape);
  }

  template <class Make>
  Layout Memo(char kind, uint32_t a, uint32_t b, uint32_t c, Make make) {
    std::string key(1, kind);
    for (const uint32_t word : {a, b, c}) AppendKey(key, word);
    uint32_t index = r.layouts.Find(key);
    if (index == 0) {
      const Layout layout = make();
      r.laid_out.push_back(layout);
      index = r.layouts[key] = static_cast<uint32_t>(r.laid_out.size());
    }
    return r.laid_out[index - 1];
  }

  Layout Remembered(Instruction inst, Request request) {
    if (inst.op() != SpvOpTypeStruct) request.min_size = 0;
    if (inst.op() == SpvOpTypeStruct) request.matrix = {};
    if (inst.op() != SpvOpTypeStruct && r.binary[inst[2]].op < SpvOpTypeArray) return Array(inst, request);
    const auto kind = static_cast<char>((static_cast<int>(rules_) << 3) | (request.atomic ? 4 : 0) |
                                        (request.atomic && has_atomics_ ? 32 : 0) | (request.packed ? 2 : 0) |
                                        (request.matrix.row_major ? 1 : 0));
    return Memo(kind, inst[1], request.matrix.stride, request.min_size,
                [&] { return inst.op() == SpvOpTypeStruct ? Struct(inst, request) : Array(inst, request); });
  }

  Layout ScalarOrVector(TypeId value, Request request) {
    if (ir::IsScalar(value) && request.atomic && has_atomics_)
      return {ir::AtomicOf(value), AddShape(ShapeKind::kAtomic, value)};
    if (!ir::IsVector(value) || (!request.atomic && !request.packed)) return {value, {}};
    const Layout lane = ScalarOrVector(ir::ScalarOf(value), request);
    return Elements(value, lane, types_[lane.stored].size);
  }

  Layout Matrix(TypeId value, Request request) {
    const bool is_explicit = rules_ != LayoutRules::kAnywhere;
    if (is_explicit && request.matrix.row_major) {
      request.matrix.row_major = false;
      const TypeId row = ir::VectorOf(ir::ScalarOf(value), types_[value].count);
      const Layout transposed = Matrix(ir::MatrixOf(row, ir::Lanes(types_[value].element)), request);
      return {transposed.stored, AddShape(ShapeKind::kRowMajor, value, transposed.shape)};
    }
    const TypeId column = types_[value].element;
    const uint32_t stride = is_explicit ? request.matrix.stride : types_.Stride(column);
    if (!request.atomic && !request.packed && stride == types_.Stride(column)) return {value, {}};
    return ElementsOrPacked(value, stride, request, [&](Request part) { return ScalarOrVector(column, part); });
  }

  Layout Array(Instruction inst, Request request) {
    const uint32_t stride = r.binary.Decoration(inst[1], SpvDecorationArrayStride).value_or(0);
    if (rules_ != LayoutRules::kAnywhere) request.min_size = stride;
    // The value's type is asked for only once the element is known to be expressible.
    const Layout element = Find(inst[2], request);
    if (!element.stored) return {};
    const TypeId value = r.types.Of(inst[1]);
    if (rules_ == LayoutRules::kAnywhere) return Elements(value, element, types_.Stride(element.stored));
    return ElementsOrPacked(value, stride, request, [&](Request part) {
      return part.packed == request.packed ? element : Find(inst[2], part);
    });
  }

  template <class LayElement>
  Layout ElementsOrPacked(TypeId value, uint32_t stride, Request request, LayElement lay_element) {
    const Layout layout = Elements(value, lay_element(request), stride);
    if (layout.stored || request.packed) return layout;
    request.packed = true;
    return Elements(value, lay_element(request), stride);
  }

  // A stored array for the lanes, columns or elements of `value`.
  Layout Elements(TypeId value, Layout element, uint32_t stride) {
    if (!value || !element.stored || (rules_ == LayoutRules::kUniform && stride % kUniformAlign != 0)) return {};
    if (stride < types_[element.stored].size || stride % types_[element.stored].align != 0) return {};
    const bool wrapped = stride != types_.Stride(element.stored);
    const TypeId slot = wrapped ? Padded(element.stored, stride) : element.stored;
    const ValueId length = types_[value].length;
    const TypeId stored = length ? types_.OverrideArray(slot, length) : types_.Array(slot, types_[value].count);
    if (stored == value && !element.shape) return {value, {}};
    return {stored, AddShape(ShapeKind::kElements, value, element.shape, wrapped)};
  }

  TypeId Padded(TypeId element, uint32_t size) {
    const auto make = [&] {
      const ir::Member member = {r.module.AddName("value"), element, 0};
      return Layout{types_.LaidOutStruct(r.module.AddName("Padded"), {&member, 1}, size), {}};
    };
    return Memo('p', element.index, size, 0, make).stored;
  }

  bool Fits(TypeId stored, uint32_t offset, uint64_t room) const {
    const ir::Type& type = types_[stored];
    if (!stored || offset % type.align != 0 || type.size > room) return false;
    if ((type.flags & ir::kHasRuntimeArray) != 0 && room != UINT64_MAX) return false;
    if (rules_ != LayoutRules::kUniform || (type.kind != ir::TypeKind::kStruct && type.kind != ir::TypeKind::kArray)) {
      return true;
    }
    return offset % kUniformAlign == 0 && RoundUp<uint64_t>(type.size, kUniformAlign) <= room;
  }

  bool Place(Instruction parent, Field& field, uint64_t room, Request request) {
    const uint32_t type = parent[2 + field.index];
    request.atomic = request.atomic && r.atomic_members.Find(PairKey(parent[1], field.index)) != 0;
    request.matrix =
        r.binary[type].op > SpvOpTypeVector ? MatrixLayoutOf(r.binary, parent[1], field.index) : MatrixLayout{};
    request.min_size = 0;
    field.layout = Find(type, request);
    if (rules_ == LayoutRules::kAnywhere) return static_cast<bool>(field.layout.stored);
    if (Fits(field.layout.stored, field.offset, room)) return true;
    if (rules_ == LayoutRules::kUniform) return Split(type, field, room);
    request.packed = true;
    field.layout = Find(type, request);
    return Fits(field.layout.stored, field.offset, room);
  }

  bool Split(uint32_t type, Field& field, uint64_t room) {
    const Instruction inst = r.binary.Inst(type);
    if (inst.op() != SpvOpTypeVector && inst.op() != SpvOpTypeArray) return false;
    if (r.binary[inst[2]].op > SpvOpTypeVector) return false;
    const TypeId part = Find(inst[2], {}).stored;
    if (!part) return false;
    const TypeId value = r.types.Of(type);
    const uint32_t count = types_[value].count;
    const uint32_t size = types_[part].size;
    const uint32_t stride =
        inst.op() == SpvOpTypeVector ? size : r.binary.Decoration(type, SpvDecorationArrayStride).value_or(0);
    if (count == 0 || count > kLongestSplit || stride < size || (stride | field.offset) % types_[part].align != 0)
      return false;
    const uint64_t extent = (uint64_t{stride} * (count - 1)) + size;
    if (extent > room || field.offset + extent > INT32_MAX) return false;
    field.split_stride = stride;
    field.layout = {part, AddShape(ShapeKind::kSplit, value)};
    return true;
  }

  bool IsValueType(TypeId value, const absl::InlinedVector<Field, 8>& fields, uint32_t min_size) const {
    const std::span<const ir::Member> members = types_.Members(value);
    return members.size() == fields.size() && types_[value].size >= min_size &&
           std::ranges::all_of(fields, [&](const Field& field) {
             return !field.layout.shape && members[field.index].offset == field.offset;
           });
  }

  Layout StoredStruct(uint32_t id, TypeId value, const absl::InlinedVector<Field, 8>& fields, uint32_t min_size);

  Reader& r;
  ir::Types& types_;
  LayoutRules rules_;
  bool has_atomics_;
};

Layout LayoutFinder::Struct(Instruction inst, Request request) {
  absl::InlinedVector<Field, 8> fields(inst.From(2).size());
  if (fields.empty()) return {};
  for (uint32_t i = 0; i < fields.size(); ++i) {
    const std::optional<uint32_t> offset = r.binary.MemberDecoration(inst[1], i, SpvDecorationOffset);
    if (!offset && rules_ != LayoutRules::kAnywhere) return {};
    fields[i].index = i;
    fields[i].offset = rules_ == LayoutRules::kAnywhere ? 0 : offset.value_or(0);
  }
  const auto position = [](const Field& field) { return PairKey(field.offset, field.index); };
  if (!std::ranges::is_sorted(fields, {}, position)) std::ranges::sort(fields, {}, position);
  for (size_t i = 0; i < fields.size(); ++i) {
    const uint64_t room = i + 1 < fields.size() ? fields[i + 1].offset - fields[i].offset : UINT64_MAX;
    if (!Place(inst, fields[i], room, request)) return {};
  }
  const TypeId value = r.types.Of(inst[1]);
  if (rules_ != LayoutRules::kAnywhere && IsValueType(value, fields, request.min_size)) return {value, {}};
  return StoredStruct(inst[1], value, fields, request.min_size);
}

Layout LayoutFinder::StoredStruct(uint32_t id, TypeId value, const absl::InlinedVector<Field, 8>& fields,
                                  uint32_t min_size) {
  if (types_[value].count != fields.size()) return {};
  std::vector<ir::Member> members;
  members.reserve(fields.size() + 1);
  if (const uint32_t gap = fields[0].offset; gap != 0) {
    members.push_back({r.module.AddName("padding"), gap < 4 ? ir::kF16 : ir::kU32, 0});
  }
  const ShapeId shape = AddShape(ShapeKind::kStruct, value);
  const auto first_part = static_cast<uint32_t>(r.shape_parts.size());
  r.shapes[shape].first_part = first_part;
  r.shape_parts.resize(first_part + fields.size());
  for (const Field& field : fields) {
    r.shape_parts[first_part + field.index] = {field.layout.shape, static_cast<uint32_t>(members.size())};
    if (field.split_stride == 0) {
      members.push_back({types_.Members(value)[field.index].name, field.layout.stored, field.offset});
      continue;
    }
    const TypeId whole = r.shapes[field.layout.shape].value;
    const std::string_view name = r.binary.MemberName(id, field.index);
    for (uint32_t i = 0; i < types_[whole].count; ++i) {
      const std::string suffix = ir::IsVector(whole) ? std::string(1, "xyzw"[i]) : absl::StrCat(i);
      members.push_back({r.module.AddName(StrCat({name.empty() ? "member" : name, "_", suffix})), field.layout.stored,
                         field.offset + (i * field.split_stride)});
    }
  }
  const ir::NameId name = types_[value].name;
  return {
      rules_ == LayoutRules::kAnywhere ? types_.Struct(name, members) : types_.LaidOutStruct(name, members, min_size),
      shape};
}

}  // namespace

Layout LayOut(Reader& r, uint32_t type, LayoutRules rules, uint16_t usage) {
  Request request;
  request.atomic = (usage & (kAtomic | kLaneWritten)) != 0;
  LayoutFinder finder(r, rules, (usage & kAtomic) != 0);
  // Most blocks are small and used once, and remembering one costs more than laying it out.
  constexpr uint32_t kSmallBlockWords = 34;
  const Instruction inst = r.binary.Inst(type);
  const bool small_block = inst.op() == SpvOpTypeStruct && inst.size() <= kSmallBlockWords;
  return small_block && rules != LayoutRules::kAnywhere ? finder.Struct(inst, request) : finder.Find(type, request);
}

}  // namespace tincture::spirv
