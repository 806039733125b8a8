// Implements spirv/reader/core/type_map.h.
#include "spirv/reader/core/type_map.h"

#include "absl/container/inlined_vector.h"

namespace tincture::spirv {
namespace {

using ir::TypeId;

TypeId NoType(ir::ValueId /*reported*/) { return {}; }

}  // namespace

TypeId TypeMap::Scalar(Instruction inst) {
  const uint32_t bits = inst[2];
  if (inst.op() == SpvOpTypeInt) {
    if (const TypeId type = ir::IntegerOf(inst[3] != 0, bits)) return type;
    return NoType(errors_.Unsupported({bits, "-bit integers"}));
  }
  if (inst.size() > 3) return NoType(errors_.Unsupported({"bfloat16 or 8-bit floats"}));
  if (bits == 16) return ir::kF16;
  if (bits == 32) return ir::kF32;
  return bits == 64 ? ir::kF64 : NoType(errors_.Unsupported({bits, "-bit floats"}));
}

TypeId TypeMap::Vector(Instruction inst) {
  const Numeric component = binary_.NumericType(inst[2]);
  if (component.lanes != 1)
    return NoType(errors_.Invalid({"the components of vector type %", inst[1], " are not scalars"}));
  if (inst[3] < 2 || inst[3] > 4) return NoType(errors_.Unsupported({"vectors of ", inst[3], " components"}));
  return ir::VectorOf(Of(inst[2]), inst[3]);
}

// A struct keeps its Offsets where it can, so that one type serves for buffers and for values.
TypeId TypeMap::Struct(Instruction inst) {
  const uint32_t id = inst[1];
  SmallVector<ir::Member, 16> members(module_.pool);
  members.reserve(inst.size());
  bool keeps_offsets = true;
  uint64_t end = 0;
  for (const uint32_t member_type : inst.From(2)) {
    const auto index = static_cast<uint32_t>(members.size());
    const TypeId type = Of(member_type);
    if (!type) return NoType(errors_.Invalid({"member ", index, " of struct ", binary_.Quote(id), " has no values"}));
    const std::optional<uint32_t> offset = binary_.MemberDecoration(id, index, SpvDecorationOffset);
    const ir::Type& info = module_.types[type];
    keeps_offsets &= offset && *offset >= end && *offset % info.align == 0 && (index > 0 || *offset == 0) &&
                     (info.flags & ir::kHasBool) == 0;
    end = uint64_t{offset.value_or(0)} + info.size;
    members.push_back({module_.AddName(binary_.MemberName(id, index)), type, offset.value_or(0)});
  }
  if (members.empty()) members.push_back({module_.AddName("unused"), ir::kU32, 0});
  const ir::NameId name = module_.AddName(binary_.Name(id));
  return keeps_offsets ? module_.types.LaidOutStruct(name, members, 0) : module_.types.Struct(name, members);
}

TypeId TypeMap::Translate(Instruction inst) {
  const uint32_t id = inst[1];
  switch (inst.op()) {
    case SpvOpTypeVoid: return {};
    case SpvOpTypeBool: return ir::kBool;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: return Scalar(inst);
    case SpvOpTypeVector: return Vector(inst);
    case SpvOpTypeMatrix:
      if (const TypeId matrix = ir::MatrixOf(Of(inst[2]), inst[3])) return matrix;
      return NoType(errors_.Invalid({"matrix type %", id, " does not have 2 to 4 columns of floats"}));
    case SpvOpTypeArray: return constants_.MakeArray(id, Of(inst[2]));
    case SpvOpTypeRuntimeArray: return module_.types.Array(Of(inst[2]), 0);
    case SpvOpTypeStruct: return Struct(inst);
    case SpvOpTypePointer:
    case kOpTypeUntypedPointer:  // See spirv/reader/memory/pointers.h.
      if (inst[2] == SpvStorageClassPhysicalStorageBuffer) return ir::kU64;
      if (inst[2] == SpvStorageClassStorageBuffer || inst[2] == SpvStorageClassWorkgroup)
        return ir::VectorOf(ir::kU32, 2);
      return NoType(errors_.Unsupported({"variable pointers other than into storage buffers and workgroup memory"}));
    case SpvOpTypeImage:
    case SpvOpTypeSampler:
    case SpvOpTypeSampledImage:
      return NoType(errors_.Unsupported({"textures or samplers that are stored, returned or put in structs"},
                                        {"spirv-opt --legalize-hlsl removes most such uses"}));
    default: break;
  }
  if (Describe(inst.op()).defines != Defines::Plain || Describe(inst.op()).group == Group::Structure) {
    return NoType(errors_.Invalid({"an id that is used as a type is not a known type"}));
  }
  return NoType(errors_.UnsupportedInstruction(inst.op()));
}

TypeId TypeMap::Make(uint32_t type) {
  if (made_[type].has_no_values) return {};
  const TypeId result = Translate(binary_.Inst(type));
  // Only some pointers of such a type are values, so Known must not speak for it.
  if (result && result != ir::kU64 && binary_.IsPointer(type)) return result;
  if (binary_[type].offset != 0) made_[type] = {result, !result};
  return result;
}

}  // namespace tincture::spirv
