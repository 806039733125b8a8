// The preamble, entry points, types and constants.
#include <algorithm>

#include "spirv/binary/decoder/decoder.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kMaxMembers = 16383;

}  // namespace

void Decoder::Declaration(Instruction inst, Def& def) {
  if (&def == &spare_ && diagnostics_.failed()) return;
  switch (inst.op()) {
    case SpvOpCapability:
      if (inst[1] < 64) binary_.core_capabilities |= uint64_t{1} << inst[1];
      binary_.declares_non_uniform |= inst[1] == SpvCapabilityShaderNonUniform;
      break;
    case SpvOpExtension:
      binary_.declares_nvidia_derivatives |= inst.String(1) == "SPV_NV_compute_shader_derivatives";
      break;
    case SpvOpEntryPoint: binary_.entry_points.push_back(at_); break;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId: binary_.execution_modes.push_back(at_); break;
    case SpvOpExtInstImport:
      if (binary_.SetOf(inst[1]) == ExtendedSet::kGlsl) binary_.glsl_set_ = inst[1];
      break;
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate: ApplyGroup(inst); break;
    case SpvOpTypeArray:
      if (binary_[inst[3]].op != SpvOpConstant) binary_.late_arrays.push_back(inst[1]);
      [[fallthrough]];
    case SpvOpTypeRuntimeArray: Nest(inst[1], inst[2]); break;
    case SpvOpTypeBool:
    case SpvOpTypeInt:
    case SpvOpTypeFloat: def.numeric = NumericOf(inst); break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
      def.numeric = NumericOf(inst);
      Nest(inst[1], inst[2]);
      break;
    case kOpTypeUntypedPointer: binary_.has_untyped_pointers = true; break;
    case SpvOpTypeStruct: DeclareStruct(inst); break;
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
    case SpvOpSpecConstant:
    case SpvOpSpecConstantComposite:
    case SpvOpSpecConstantOp:
    case kOpSpecConstantCompositeReplicate:
      def.ordinal = static_cast<uint32_t>(binary_.spec_constants.size());
      binary_.spec_constants.push_back(inst[2]);
      break;
    default: break;
  }
}

Numeric Decoder::NumericOf(Instruction type) const {
  if (type.op() == SpvOpTypeBool) return {Numeric::kBool, false, 0, 1};
  if (type.op() == SpvOpTypeInt || type.op() == SpvOpTypeFloat) {
    const uint32_t bits = type[2];
    const bool is_int = type.op() == SpvOpTypeInt;
    if (bits != 8 && bits != 16 && bits != 32 && bits != 64) return {};
    return {is_int ? Numeric::kInt : Numeric::kFloat, is_int && type[3] != 0, static_cast<uint8_t>(bits), 1};
  }
  Numeric part = binary_.NumericType(type[2]);
  if (binary_[type[2]].op >= type.op()) return {};
  if (type.op() == SpvOpTypeMatrix) return part;
  if (part.kind == Numeric::kNone || type[3] < 2 || type[3] > 4) return {};
  part.lanes = static_cast<uint8_t>(type[3]);
  return part;
}

void Decoder::DeclareStruct(Instruction inst) {
  const std::span<const uint32_t> member_types = inst.From(2);
  if (member_types.size() > kMaxMembers) Fail({"a struct has more than ", kMaxMembers, " members"});
  for (const uint32_t member : member_types) Nest(inst[1], member);
  AnnotateMembers(Mention(inst[1]), static_cast<uint32_t>(member_types.size()));
}

// A part may be undefined here, as a forward pointer or a type that we do not know. Only a pointer can follow,
// and nothing looks through pointers, so types have no cycles.
void Decoder::Nest(uint32_t type, uint32_t part) {
  if (part == type) Fail({"type %", type, " contains itself"});
  if (binary_[part].offset == 0) Mention(part).is_used_early = true;
  uint32_t& depth = Mention(type).depth;
  depth = std::max(depth, binary_[part].depth + 1);
  if (depth > limits_.max_type_depth) {
    diagnostics_.OverLimit(at_, "the nesting of types", "max_type_depth", limits_.max_type_depth);
    end_ = 0;
  }
}

}  // namespace tincture::spirv
