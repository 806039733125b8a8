// Implements spirv/reader/memory/raw/layout.h.
#include "spirv/reader/memory/raw/layout.h"

#include <algorithm>

#include "base/round_up.h"

namespace tincture::spirv {
namespace {

uint32_t SaturatedSize(uint64_t bytes) { return static_cast<uint32_t>(std::min<uint64_t>(bytes, UINT32_MAX)); }

}  // namespace

uint32_t BytesOfNumbers(const Binary& binary, uint32_t type) {
  const Numeric numeric = binary.NumericType(type);
  return numeric.kind == Numeric::kBool || binary[type].op == SpvOpTypeMatrix ? 0 : numeric.lanes * numeric.bits / 8U;
}

uint32_t AccessFlagsOf(const Binary& binary, uint32_t id) {
  const auto has = [&](uint32_t decoration) {
    if (binary[id].op != SpvOpTypeStruct) return binary.Decoration(id, decoration).has_value();
    for (uint32_t i = 0; i + 2 < binary.Inst(id).size(); ++i) {
      if (binary.MemberDecoration(id, i, decoration)) return true;
    }
    return false;
  };
  if (has(SpvDecorationVolatile)) return ir::kVolatile | ir::kCoherent;
  return has(SpvDecorationCoherent) ? ir::kCoherent : 0;
}

// Only the matrices that are not inside a struct have a layout that depends on where they are.
RawLayout RawLayouts::Of(uint32_t type, MatrixLayout matrix) {
  const bool is_everywhere_alike = matrix.stride == 0 || r.binary[type].op == SpvOpTypeStruct;
  if (const uint32_t known = is_everywhere_alike ? known_.Find(type) : 0) return made_[known - 1];
  const RawLayout layout = Make(type, matrix);
  shapes_[layout.shape].align = static_cast<uint8_t>(layout.align);
  if (is_everywhere_alike && type != 0) {
    made_.push_back(layout);
    known_[type] = static_cast<uint32_t>(made_.size());
  }
  return layout;
}

RawLayout RawLayouts::Array(Instruction inst, MatrixLayout matrix) {
  const RawLayout element = Of(inst[2], matrix);
  if (is_packed_) return Elements(inst[1], element, r.module.types[r.types.Of(inst[1])].count, element.size);
  const uint32_t stride = r.binary.Decoration(inst[1], SpvDecorationArrayStride).value_or(0);
  if (stride == 0) r.errors.Invalid({"an array has no ArrayStride", r.errors.NeededBy()});
  return Elements(inst[1], element, inst.op() == SpvOpTypeArray ? r.constants.ArrayLength(inst[1]) : 0, stride);
}

RawLayout RawLayouts::Make(uint32_t type, MatrixLayout matrix) {
  const Instruction inst = r.binary.Inst(type);
  switch (inst.op()) {
    case SpvOpTypeStruct: return Struct(inst);
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray: return Array(inst, matrix);
    case SpvOpTypeMatrix: return Matrix(inst, matrix);
    case SpvOpTypeVector: {
      const RawLayout lane = Scalar(inst[2]);
      return Elements(type, lane, inst[3], lane.size);
    }
    default: return Scalar(type);
  }
}

ShapeId RawLayouts::AddShape(ShapeKind kind, uint32_t type, ShapeId element, uint32_t number) {
  Shape shape;
  shape.kind = kind;
  shape.spirv_type = type;
  shape.element = element;
  shape.number = number;
  return shapes_.Add(shape);
}

// What is not a number has the size of a buffer address, and is refused when it is loaded unless it is one.
RawLayout RawLayouts::Scalar(uint32_t type) {
  const Numeric numeric = r.binary.NumericType(type);
  uint32_t size = numeric.kind == Numeric::kBool ? 4 : numeric.bits / 8U;
  if (size == 0) size = 8;
  return {AddShape(ShapeKind::kRawScalar, type), size, size, std::min(size, 4U)};
}

RawLayout RawLayouts::Elements(uint32_t type, RawLayout element, uint32_t count, uint32_t stride) {
  if (stride % element.align != 0) r.errors.Invalid({"a stride is not aligned", r.errors.NeededBy()});
  element.shape = AddShape(ShapeKind::kRawElements, type, element.shape, stride);
  element.size = count == 0 ? 0 : SaturatedSize((uint64_t{stride} * (count - 1)) + element.size);
  element.least_size = count == 0 ? stride : element.size;
  return element;
}

RawLayout RawLayouts::Matrix(Instruction inst, MatrixLayout matrix) {
  const Instruction column = r.binary.Inst(inst[2]);
  const RawLayout scalar = Scalar(column[2]);
  if (is_packed_) matrix = {scalar.size * column[3], false};
  if (matrix.stride == 0) r.errors.Invalid({"a matrix has no MatrixStride", r.errors.NeededBy()});
  const RawLayout lanes = Elements(inst[2], scalar, column[3], matrix.row_major ? matrix.stride : scalar.size);
  return Elements(inst[1], lanes, inst[3], matrix.row_major ? scalar.size : matrix.stride);
}

RawLayout RawLayouts::Struct(Instruction inst) {
  RawLayout whole;
  std::vector<ShapePart> parts;
  for (const uint32_t type : inst.From(2)) {
    const auto index = static_cast<uint32_t>(parts.size());
    const RawLayout member = Of(type, MatrixLayoutOf(r.binary, inst[1], index));
    const std::optional<uint32_t> offset =
        is_packed_ ? RoundUp(whole.size, member.align) : r.binary.MemberDecoration(inst[1], index, SpvDecorationOffset);
    if (!offset || *offset % member.align != 0) {
      r.errors.Invalid(
          {"member ", index, " of ", r.binary.Quote(inst[1]), offset ? " is not aligned" : " has no Offset"});
    }
    const uint32_t at = offset.value_or(0);
    parts.push_back({member.shape, at});
    whole.size = std::max(whole.size, SaturatedSize(uint64_t{at} + member.size));
    whole.least_size = std::max(whole.least_size, SaturatedSize(uint64_t{at} + member.least_size));
    whole.align = std::max(whole.align, member.align);
  }
  whole.shape = AddShape(ShapeKind::kRawStruct, inst[1], {}, static_cast<uint32_t>(parts.size()));
  shapes_[whole.shape].first_part = shapes_.AddParts(parts);
  shapes_[whole.shape].access_flags = static_cast<uint8_t>(AccessFlagsOf(r.binary, inst[1]));
  if (is_packed_) whole.size = whole.least_size = SaturatedSize(RoundUp<uint64_t>(whole.size, whole.align));
  return whole;
}

std::string RawLayouts::TypeText(uint32_t type) {
  const Instruction inst = r.binary.Inst(type);
  const Numeric numeric = r.binary.NumericType(type);
  if (inst.op() == SpvOpTypeStruct) return std::string(r.binary.Name(type).empty() ? "struct" : r.binary.Name(type));
  if (inst.op() == SpvOpTypeRuntimeArray) return StrCat({"array<", TypeText(inst[2]), ">"});
  if (inst.op() == SpvOpTypeArray)
    return StrCat({"array<", TypeText(inst[2]), ", ", r.constants.ArrayLength(type), ">"});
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

std::vector<ir::HostMember> RawLayouts::DescribeMembers(uint32_t type) {
  while (r.binary[type].op == SpvOpTypeArray || r.binary[type].op == SpvOpTypeRuntimeArray)
    type = r.binary.Inst(type)[2];
  std::vector<ir::HostMember> members;
  if (r.binary[type].op != SpvOpTypeStruct) return members;
  // A member is described by about as much text as this many instructions are.
  constexpr uint32_t kInstructionsPerMember = 16;
  for (const uint32_t member_type : r.binary.Inst(type).From(2)) {
    if (++described_members_ > r.limits.max_instructions / kInstructionsPerMember) {
      r.errors.OverLimit("the size of the reflection", "max_instructions", r.limits.max_instructions);
    }
    if (r.errors.diagnostics().stopped()) break;
    const auto index = static_cast<uint32_t>(members.size());
    const MatrixLayout matrix = MatrixLayoutOf(r.binary, type, index);
    ir::HostMember member;
    member.name = r.module.AddName(r.binary.MemberName(type, index));
    member.type = r.module.AddName(TypeText(member_type));
    member.offset = r.binary.MemberDecoration(type, index, SpvDecorationOffset).value_or(0);
    member.size = Of(member_type, matrix).size;
    member.array_stride = r.binary.Decoration(member_type, SpvDecorationArrayStride).value_or(0);
    member.matrix_stride = matrix.stride;
    member.row_major = matrix.row_major;
    member.members = DescribeMembers(member_type);
    members.push_back(std::move(member));
  }
  return members;
}

}  // namespace tincture::spirv
