// Gives each SPIR-V type the IR type that its values have. How buffers hold them is in spirv/reader/memory/layout.h.
#include <vector>

#include "absl/container/inlined_vector.h"
#include "spirv/reader/constants/constants.h"
#include "spirv/reader/reader.h"

namespace tincture::spirv {
namespace {

TypeId NoType(ValueId /*reported*/) { return {}; }

TypeId ScalarType(Reader& r, Instruction inst) {
  const uint32_t bits = inst[2];
  if (inst.op() == SpvOpTypeInt) {
    if (bits == 64) return ir::VectorOf(ir::kU32, 2);
    if (bits == 8 || bits == 16 || bits == 32) return inst[3] != 0 ? ir::kI32 : ir::kU32;
    return NoType(r.Unsupported({bits, "-bit integers"}));
  }
  if (inst.size() > 3) return NoType(r.Unsupported({"bfloat16 or 8-bit floats"}));
  if (bits == 16) return ir::kF16;
  if (bits == 64) {
    const std::string user = r.subject == 0 ? "" : StrCat({", which ", r.Quote(r.subject), " needs"});
    r.Approximate(Approximation::kDoubles, {"WebGPU has no doubles (64-bit floats)", user});
  } else if (bits != 32) {
    return NoType(r.Unsupported({bits, "-bit floats"}));
  }
  return ir::kF32;
}

TypeId VectorType(Reader& r, Instruction inst) {
  const Numeric component = r.NumericType(inst[2]);
  if (component.lanes != 1) return NoType(r.Invalid({"the components of vector type %", inst[1], " are not scalars"}));
  if (inst[3] < 2 || inst[3] > 4) return NoType(r.Unsupported({"vectors of ", inst[3], " components"}));
  const TypeId scalar = r.Type(inst[2]);
  return component.is_wide_int() ? r.module.types.Array(scalar, inst[3]) : ir::VectorOf(scalar, inst[3]);
}

TypeId ArrayType(Reader& r, Instruction inst) {
  const TypeId element = r.Type(inst[2]);
  if (inst.op() == SpvOpTypeRuntimeArray) return r.module.types.Array(element, 0);
  if (const ValueId length = LateLength(r, inst[1])) return r.module.types.OverrideArray(element, length);
  const uint32_t count = ArrayLength(r, inst[1]);
  return count == 0 ? TypeId{} : r.module.types.Array(element, count);
}

// A struct keeps its Offsets where it can, so that one type serves for buffers and for values.
TypeId StructType(Reader& r, Instruction inst) {
  const uint32_t id = inst[1];
  absl::InlinedVector<ir::Member, 16> members;
  members.reserve(inst.size());
  bool keeps_offsets = true;
  uint64_t end = 0;
  for (const uint32_t member_type : inst.From(2)) {
    const auto index = static_cast<uint32_t>(members.size());
    const TypeId type = r.Type(member_type);
    if (!type) return NoType(r.Invalid({"member ", index, " of struct ", r.Quote(id), " has no values"}));
    const std::optional<uint32_t> offset = r.binary.MemberDecoration(id, index, SpvDecorationOffset);
    const ir::Type& info = r.module.types[type];
    keeps_offsets &= offset && *offset >= end && *offset % info.align == 0 && (index > 0 || *offset == 0) &&
                     (info.flags & ir::kHasBool) == 0;
    end = uint64_t{offset.value_or(0)} + info.size;
    members.push_back({r.module.AddName(r.binary.MemberName(id, index)), type, offset.value_or(0)});
  }
  if (members.empty()) members.push_back({r.module.AddName("unused"), ir::kU32, 0});
  const ir::NameId name = r.module.AddName(r.binary.Name(id));
  return keeps_offsets ? r.module.types.LaidOutStruct(name, members, 0) : r.module.types.Struct(name, members);
}

TypeId TranslateType(Reader& r, uint32_t id) {
  const Instruction inst = r.binary.Inst(id);
  switch (inst.op()) {
    case SpvOpTypeVoid: return {};
    case SpvOpTypeBool: return ir::kBool;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: return ScalarType(r, inst);
    case SpvOpTypeVector: return VectorType(r, inst);
    case SpvOpTypeMatrix:
      if (const TypeId matrix = ir::MatrixOf(r.Type(inst[2]), inst[3])) return matrix;
      return NoType(r.Invalid({"matrix type %", id, " does not have 2 to 4 columns of floats"}));
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray: return ArrayType(r, inst);
    case SpvOpTypeStruct: return StructType(r, inst);
    case SpvOpTypePointer:
      if (inst[2] == SpvStorageClassPhysicalStorageBuffer) return NoType(r.Unsupported({"buffer addresses"}));
      return NoType(r.Unsupported({"pointers that are stored, returned or put in composites"}));
    case SpvOpTypeImage:
    case SpvOpTypeSampler:
    case SpvOpTypeSampledImage:
      return NoType(r.Unsupported({"textures or samplers that are stored, returned or put in structs"},
                                  {"spirv-opt --legalize-hlsl removes most such uses"}));
    default: break;
  }
  const std::string_view feature = FeatureName(Describe(inst.op()).group);
  return NoType(feature.empty() ? r.Invalid({"%", id, " is not a known type"}) : r.Unsupported({feature}));
}

}  // namespace

TypeId Reader::MakeType(uint32_t type) {
  const TypeId result = TranslateType(*this, type);
  Def& def = binary[type];
  if (def.offset != 0 && def.owner == 0 && (result || def.op == SpvOpTypeVoid || diagnostics.failed())) {
    def.owner = kOwnsType;
    def.result = result.index;
  }
  return result;
}

}  // namespace tincture::spirv
