// Implements spirv/reader/constants/constants.h.
#include "spirv/reader/constants/constants.h"

#include <algorithm>
#include <vector>

#include "ir/packing.h"
#include "spirv/binary/names.h"
#include "spirv/reader/arithmetic/arithmetic.h"
#include "spirv/reader/function/composites.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kMaxConstantDepth = 128;

}  // namespace

Constants::Constants(Context& context, std::span<const OverrideValue> given) : r(context) {
  if (!r.binary.spec_constants.empty()) spec_.emplace(r.binary, given, r.b, r.errors.diagnostics());
}

ValueId Constants::MakeValue(uint32_t id) {
  const Def& def = r.binary[id];
  if (depth_ == kMaxConstantDepth) {
    r.errors.diagnostics().Unsupported(
        def.offset, {"constants are derived from one another more than ", kMaxConstantDepth, " deep"});
  }
  if (depth_ >= kMaxConstantDepth || r.errors.Exhausted()) return {};
  ++depth_;
  const ValueId value = Translate(r.binary.At(def.offset));
  --depth_;
  if (r.module.TypeOf(value) != r.types.Of(def.type)) {
    r.errors.Invalid({"constant ", r.binary.Quote(id), " does not have its stated type"});
  }
  if (def.name != 0) r.b.Named(value, r.binary.Name(id));
  r.values.DefineConstant(id, value);
  return value;
}

ValueId Constants::Translate(Instruction inst) {
  switch (inst.op()) {
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpConstant: return Scalar(inst[1], LiteralBits(r.binary, inst));
    case SpvOpConstantNull:
    case SpvOpUndef: return r.b.Zero(r.types.Of(inst[1]));
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: return ConstructFromIds(r, inst[1], inst.From(3));
    case kOpConstantCompositeReplicate:
    case kOpSpecConstantCompositeReplicate: return Replicate(r, inst[1], inst[3]);
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
    case SpvOpSpecConstant:
    case SpvOpSpecConstantOp: return Specialized(inst);
    default:
      if (Describe(inst.op()).defines == Defines::Typed && Describe(inst.op()).group == Group::Unknown) {
        return r.errors.UnsupportedInstruction(inst.op());
      }
      return r.errors.Invalid({"an id that is used as a value is not one"});
  }
}

ValueId Constants::Scalar(uint32_t type_id, uint64_t bits) {
  const TypeId type = r.types.Of(type_id);
  if (!ir::IsScalar(type)) return r.errors.Invalid({"a scalar constant has the type ", r.binary.Quote(type_id)});
  return r.b.Constant(type, type == ir::kBool && bits != 0 ? 1 : bits);
}

ValueId Constants::Specialized(Instruction inst) {
  const uint32_t id = inst[2];
  const TypeId type = r.types.Of(inst[1]);
  const uint32_t lanes = r.binary.NumericType(inst[1]).lanes;
  ir::ValueList parts;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    const TermId term = TermOf(id, lane);
    if (!term || !spec_->IsFixed(term) || !spec_->Bits(term)) break;
    parts.push_back(Scalar(lanes == 1 ? inst[1] : r.binary.Inst(inst[1])[2], spec_->Bits(term).value_or(0)));
  }
  if (lanes != 0 && parts.size() == lanes) return r.b.Construct(type, parts);
  if (const TermId term = TermOf(id); term && lanes == 1) {
    if (const ValueId declared = spec_->OverrideOf(term)) return declared;
    if (const uint32_t first = spec_->graph()[term].id; first != id) return r.values.Of(first);
  }
  return inst.op() == SpvOpSpecConstantOp ? Compute(inst) : Scalar(inst[1], 0);
}

// Emits an OpSpecConstantOp as the instruction that it holds.
ValueId Constants::Compute(Instruction inst) {
  const Group group = Describe(inst[3]).group;
  if (inst[3] > UINT16_MAX || (group != Group::Arithmetic && group != Group::Composite)) {
    return r.errors.Unsupported({Mention(Enumeration::kOpcode, inst[3]), " in a specialization constant"});
  }
  // glslang changes signedness by adding zero.
  if (inst[3] == SpvOpIAdd && KnownInteger(inst[5]) == 0 && r.binary.NumericType(inst[1]).bits == 32) {
    return r.b.Convert(r.values.Of(inst[4]), r.types.Of(inst[1]));
  }
  SmallVector<uint32_t, 8> words({((inst.size() - 1) << 16) | inst[3], inst[1], inst[2]}, r.module.pool);
  words.insert(words.end(), inst.From(4).begin(), inst.From(4).end());
  const Instruction plain(words.data());
  return group == Group::Arithmetic ? EmitArithmetic(r, plain) : EmitComposite(r, plain);
}

std::optional<uint64_t> Constants::IntegerBits(uint32_t id) const {
  const Def& def = r.binary[id];
  if (r.binary[def.type].op != SpvOpTypeInt) return std::nullopt;
  if (def.op == SpvOpConstant || def.op == SpvOpConstantNull) return LiteralBits(r.binary, id);
  const TermId term = TermOf(id);
  return term ? spec_->Bits(term) : std::nullopt;
}

std::optional<uint32_t> Constants::KnownInteger(uint32_t id) const {
  const std::optional<uint64_t> bits = IntegerBits(id);
  if (!bits || (TermOf(id) && !spec_->IsFixed(TermOf(id)))) return std::nullopt;
  return static_cast<uint32_t>(*bits);
}

std::optional<uint32_t> Constants::RequireInteger(uint32_t id, std::string_view purpose) {
  const std::optional<uint64_t> bits = IntegerBits(id);
  if (!bits) return std::nullopt;
  if (const TermId term = TermOf(id)) spec_->RelyOn(term, purpose);
  return static_cast<uint32_t>(*bits);
}

uint64_t Constants::DefaultLength(uint32_t array_type) const {
  return IntegerBits(r.binary.Inst(array_type)[3]).value_or(0);
}

TypeId Constants::MakeArray(uint32_t array_type, TypeId element) {
  if (const ValueId length = spec_ ? spec_->LateLength(array_type) : ValueId{}) {
    // SPIR-V minds a default that is out of range, and ArrayLength refuses it.
    const bool has_valid_default = DefaultLength(array_type) - 1 < INT32_MAX;
    if (has_valid_default || !KeepsMemory(r.module)) return r.module.types.OverrideArray(element, length);
  }
  const uint32_t count = ArrayLength(array_type);
  return count == 0 ? TypeId{} : r.module.types.Array(element, count);
}

uint32_t Constants::ArrayLength(uint32_t array_type) {
  const uint32_t length = r.binary.Inst(array_type)[3];
  if (!spec_ || !spec_->IsListed(array_type)) RequireInteger(length, "the length of an array");
  const auto count = static_cast<uint32_t>(IntegerBits(length).value_or(0));
  if (count != 0 && IntegerBits(length) <= INT32_MAX) return count;
  if (r.errors.diagnostics().stopped()) return 0;
  if (const TermId term = TermOf(length)) {
    spec_->RefuseSize(term, "the length of an array");
  } else if (IsSpecConstant(r.binary[length].op) || IntegerBits(length) > INT32_MAX) {
    r.errors.Unsupported({"array length like that of ", r.binary.Quote(array_type)});
  } else {
    r.errors.Invalid({"array type ", r.binary.Quote(array_type), " has no valid length"});
  }
  return 0;
}

ValueId Constants::WorkgroupSize(uint32_t id, uint32_t lane) {
  const TermId term = TermOf(id, lane);
  if (!term) return r.binary.NumericOf(id).lanes > 1 ? r.b.Part(r.values.Of(id), lane) : r.values.Of(id);
  if (const ValueId declared = spec_->OverrideOf(term)) return declared;
  const uint64_t size = spec_->Bits(term).value_or(0);
  if (size == 0 || size > INT32_MAX) spec_->RefuseSize(term, "a workgroup size");
  return r.b.Constant(spec_->graph()[term].type, size);
}

}  // namespace tincture::spirv
