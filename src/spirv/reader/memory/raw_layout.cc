// Reads a type's layout decorations as plain byte offsets: for buffers of raw words, and for reflection.
#include <algorithm>
#include <string>

#include "spirv/reader/constants/constants.h"
#include "spirv/reader/memory/layout.h"

namespace tincture::spirv {
namespace {

class RawLayoutFinder {
 public:
  explicit RawLayoutFinder(Reader& reader) : r(reader) {}

  RawLayout Find(uint32_t type, MatrixLayout matrix) {
    const Instruction inst = r.binary.Inst(type);
    switch (inst.op()) {
      case SpvOpTypeStruct: return RememberedStruct(inst);
      case SpvOpTypeArray:
      case SpvOpTypeRuntimeArray: {
        const std::optional<uint32_t> stride = r.binary.Decoration(type, SpvDecorationArrayStride);
        if (stride.value_or(0) == 0)
          r.errors.Invalid({"an array in ", r.binary.Quote(r.errors.subject()), " has no ArrayStride"});
        const uint32_t count = inst.op() == SpvOpTypeArray ? ArrayLength(r, type) : 0;
        return Elements(type, Find(inst[2], matrix), count, stride.value_or(0));
      }
      case SpvOpTypeMatrix: return Matrix(inst, matrix);
      case SpvOpTypeVector: {
        const RawLayout lane = Find(inst[2], {});
        return Elements(type, lane, inst[3], static_cast<uint32_t>(lane.size));
      }
      default: return Scalar(type);
    }
  }

 private:
  ShapeId AddShape(ShapeKind kind, uint32_t type, ShapeId element = {}, uint32_t stride = 0) {
    Shape shape;
    shape.kind = kind;
    shape.spirv_type = type;
    shape.element = element;
    shape.number = stride;
    return r.shapes.Add(shape);
  }

  // What is not a number, such as a buffer address, is refused when it is loaded.
  RawLayout Scalar(uint32_t type) {
    const Numeric numeric = r.binary.NumericType(type);
    uint32_t size = numeric.kind == Numeric::kBool ? 4 : numeric.bits / 8U;
    if (size == 0) size = 8;
    return {AddShape(ShapeKind::kRawScalar, type), size, std::min(size, 4U), size < 4};
  }

  RawLayout Elements(uint32_t type, RawLayout element, uint32_t count, uint32_t stride) {
    if (stride % element.align != 0)
      r.errors.Invalid({"a stride in ", r.binary.Quote(r.errors.subject()), " is not aligned"});
    element.shape = AddShape(ShapeKind::kRawElements, type, element.shape, stride);
    element.size = count == 0 ? 0 : std::min<uint64_t>((uint64_t{stride} * (count - 1)) + element.size, UINT32_MAX);
    return element;
  }

  RawLayout Matrix(Instruction inst, MatrixLayout matrix) {
    if (matrix.stride == 0)
      r.errors.Invalid({"a matrix in ", r.binary.Quote(r.errors.subject()), " has no MatrixStride"});
    const Instruction column = r.binary.Inst(inst[2]);
    const RawLayout scalar = Scalar(column[2]);
    const auto size = static_cast<uint32_t>(scalar.size);
    const RawLayout lanes = Elements(inst[2], scalar, column[3], matrix.row_major ? matrix.stride : size);
    return Elements(inst[1], lanes, inst[3], matrix.row_major ? size : matrix.stride);
  }

  // A struct's raw layout does not depend on where it is.
  RawLayout RememberedStruct(Instruction inst) {
    std::string key = "r";
    AppendKey(key, inst[1]);
    if (const uint32_t known = r.layouts.Find(key)) return r.raw_structs[known - 1];
    const RawLayout layout = Struct(inst);
    r.raw_structs.push_back(layout);
    r.layouts[key] = static_cast<uint32_t>(r.raw_structs.size());
    return layout;
  }

  RawLayout Struct(Instruction inst) {
    RawLayout whole;
    std::vector<ShapePart> parts;
    for (const uint32_t type : inst.From(2)) {
      const auto index = static_cast<uint32_t>(parts.size());
      const std::optional<uint32_t> offset = r.binary.MemberDecoration(inst[1], index, SpvDecorationOffset);
      const RawLayout member = Find(type, MatrixLayoutOf(r.binary, inst[1], index));
      if (!offset || *offset % member.align != 0) {
        r.errors.Invalid(
            {"member ", index, " of ", r.binary.Quote(inst[1]), offset ? " is not aligned" : " has no Offset"});
      }
      parts.push_back({member.shape, offset.value_or(0)});
      whole.size = std::min<uint64_t>(std::max(whole.size, offset.value_or(0) + member.size), UINT32_MAX);
      whole.align = std::max(whole.align, member.align);
      whole.has_narrow_scalars |= member.has_narrow_scalars;
    }
    whole.shape = AddShape(ShapeKind::kRawStruct, inst[1], {}, static_cast<uint32_t>(parts.size()));
    r.shapes[whole.shape].first_part = static_cast<uint32_t>(r.shape_parts.size());
    r.shape_parts.insert(r.shape_parts.end(), parts.begin(), parts.end());
    return whole;
  }

  Reader& r;
};

std::string TypeText(Reader& r, uint32_t type) {
  const Instruction inst = r.binary.Inst(type);
  const Numeric numeric = r.binary.NumericType(type);
  if (inst.op() == SpvOpTypeStruct) return std::string(r.binary.Name(type).empty() ? "struct" : r.binary.Name(type));
  if (inst.op() == SpvOpTypeRuntimeArray) return StrCat({"array<", TypeText(r, inst[2]), ">"});
  if (inst.op() == SpvOpTypeArray) return StrCat({"array<", TypeText(r, inst[2]), ", ", ArrayLength(r, type), ">"});
  if (numeric.kind == Numeric::kNone) return "address";
  const char* integer = numeric.is_signed ? "i" : "u";
  const char* letter = numeric.kind == Numeric::kFloat ? "f" : integer;
  std::string scalar = numeric.kind == Numeric::kBool ? "bool" : StrCat({letter, numeric.bits});
  if (numeric.lanes == 1) return scalar;
  std::string suffix = numeric.bits == 32 ? letter : StrCat({"<", scalar, ">"});
  if (scalar == "f16") suffix = "h";
  if (inst.op() == SpvOpTypeMatrix) return StrCat({"mat", inst[3], "x", numeric.lanes, suffix});
  return StrCat({"vec", numeric.lanes, suffix});
}

}  // namespace

RawLayout LayOutRaw(Reader& r, uint32_t type) { return RawLayoutFinder(r).Find(type, {}); }

std::vector<ir::HostMember> DescribeMembers(Reader& r, uint32_t type) {
  while (r.binary[type].op == SpvOpTypeArray || r.binary[type].op == SpvOpTypeRuntimeArray)
    type = r.binary.Inst(type)[2];
  std::vector<ir::HostMember> members;
  if (r.binary[type].op != SpvOpTypeStruct) return members;
  // A member is described by about as much text as this many instructions are.
  constexpr uint32_t kInstructionsPerMember = 16;
  for (const uint32_t member_type : r.binary.Inst(type).From(2)) {
    if (++r.described_members > r.limits.max_instructions / kInstructionsPerMember) {
      r.diagnostics.OverLimit(r.b.source(), "the size of the reflection", "max_instructions",
                              r.limits.max_instructions);
    }
    if (r.diagnostics.stopped()) break;
    const auto index = static_cast<uint32_t>(members.size());
    const MatrixLayout matrix = MatrixLayoutOf(r.binary, type, index);
    ir::HostMember member;
    member.name = r.module.AddName(r.binary.MemberName(type, index));
    member.type = r.module.AddName(TypeText(r, member_type));
    member.offset = r.binary.MemberDecoration(type, index, SpvDecorationOffset).value_or(0);
    member.size = static_cast<uint32_t>(RawLayoutFinder(r).Find(member_type, matrix).size);
    member.array_stride = r.binary.Decoration(member_type, SpvDecorationArrayStride).value_or(0);
    member.matrix_stride = matrix.stride;
    member.row_major = matrix.row_major;
    member.members = DescribeMembers(r, member_type);
    members.push_back(std::move(member));
  }
  return members;
}

}  // namespace tincture::spirv
