// Gives module-scope constants their IR values, on first use.
#include "spirv/reader/constants/constants.h"

#include <bit>
#include <vector>

#include "spirv/reader/arithmetic/arithmetic.h"
#include "spirv/reader/function/composites.h"
#include "spirv/reader/memory/variable_uses.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kMaxConstantDepth = 128;

// Rounds to nearest, without the undefined behaviour of a cast that is out of range.
uint32_t NarrowDouble(uint64_t bits) {
  const auto value = std::bit_cast<double>(bits);
  const auto sign = static_cast<uint32_t>(bits >> 32) & 0x80000000U;
  constexpr double kOverflow = 0x1.ffffffp127;
  if (value >= kOverflow || value <= -kOverflow) return sign | 0x7F800000U;
  if ((bits << 1) > (uint64_t{0x7FF} << 53)) return sign | 0x7FC00000U;
  return std::bit_cast<uint32_t>(static_cast<float>(value));
}

bool IsKnownAtTranslation(const Reader& r, uint32_t id) {
  return !IsSpecConstant(r.binary[id].op) || (r.usage[id] & kFrozen) != 0;
}

ValueId EmitSpecOp(Reader& r, Instruction inst) {
  const Group group = Describe(inst[3]).group;
  if (inst[3] > UINT16_MAX || (group != Group::Arithmetic && group != Group::Composite)) {
    return r.errors.Invalid({"OpSpecConstantOp cannot use opcode ", inst[3]});
  }
  // glslang changes signedness by adding zero.
  if (inst[3] == SpvOpIAdd && r.constants.KnownInteger(inst[5]) == 0 && r.binary.NumericType(inst[1]).bits == 32) {
    return r.b.Convert(r.values.Of(inst[4]), r.types.Of(inst[1]));
  }
  std::vector<uint32_t> words = {((inst.size() - 1) << 16) | inst[3], inst[1], inst[2]};
  words.insert(words.end(), inst.From(4).begin(), inst.From(4).end());
  const Instruction plain(words.data());
  return group == Group::Arithmetic ? EmitArithmetic(r, plain) : EmitComposite(r, plain);
}

ValueId SpecOpValue(Reader& r, Instruction inst) {
  const Def& def = r.binary[inst[2]];
  const SpecValue& spec = r.spec_values[def.ordinal];
  if (spec.same_as != 0) return r.values.Of(spec.same_as);
  if ((r.usage[inst[2]] & kFrozen) != 0 && spec.known) return ScalarConstant(r, inst[1], spec.bits);
  return EmitSpecOp(r, inst);
}

ValueId MakeConstant(Reader& r, uint32_t id) {
  const Instruction inst = r.binary.Inst(id);
  switch (inst.op()) {
    case SpvOpSpecConstant:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
      // Doubles are refused by use, so their overrides are not declared with the others.
      if ((r.usage[id] & kFrozen) == 0) return DeclareOverride(r, id);
      [[fallthrough]];
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpConstant: return ScalarConstant(r, inst[1], CurrentBits(r, id).value_or(0));
    case SpvOpConstantNull:
    case SpvOpUndef: return r.b.Zero(r.types.Of(inst[1]));
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: return ConstructFromIds(r, inst[1], inst.From(3));
    case kOpConstantCompositeReplicate:
    case kOpSpecConstantCompositeReplicate: return Replicate(r, inst[1], inst[3]);
    case SpvOpSpecConstantOp: return SpecOpValue(r, inst);
    case SpvOpVariable: r.types.Of(inst[1]); return {};
    default: return r.errors.Invalid({r.binary.Quote(id), " is not a value"});
  }
}

}  // namespace

ValueId ScalarConstant(Reader& r, uint32_t type_id, uint64_t bits) {
  const TypeId type = r.types.Of(type_id);
  auto low = static_cast<uint32_t>(bits);
  if (type == ir::kBool) return r.b.Bool(bits != 0);
  const Numeric numeric = r.binary.NumericType(type_id);
  if (numeric.lanes != 1) return r.errors.Invalid({"a scalar constant has the type ", r.binary.Quote(type_id)});
  if (numeric.is_wide_int()) return r.b.Construct(type, {r.b.U32(low), r.b.U32(static_cast<uint32_t>(bits >> 32))});
  if (numeric.bits == 64) low = NarrowDouble(bits);
  if (numeric.bits < 32) {
    const int unused = 32 - numeric.bits;
    low <<= unused;
    low = numeric.is_signed ? static_cast<uint32_t>(static_cast<int32_t>(low) >> unused) : low >> unused;
  }
  return r.b.Constant(type, low);
}

ValueId Reader::MakeValue(uint32_t id) {
  Reader& r = *this;
  const Def& def = r.binary[id];
  if (r.constant_depth == kMaxConstantDepth) {
    r.diagnostics.Unsupported(def.offset,
                              {"constants are derived from one another more than ", kMaxConstantDepth, " deep"});
  }
  if (r.constant_depth >= kMaxConstantDepth || r.errors.Exhausted()) return {};
  ++r.constant_depth;
  const ValueId value = MakeConstant(r, id);
  --r.constant_depth;
  if (r.module.TypeOf(value) != r.types.Of(def.type))
    r.errors.Invalid({"constant ", r.binary.Quote(id), " does not have its stated type"});
  if (def.name != 0) r.b.Named(value, r.binary.Name(id));
  r.values.DefineConstant(id, value);
  return value;
}

std::optional<uint64_t> CurrentBits(const Reader& r, uint32_t id) {
  const Def& def = r.binary[id];
  const Instruction inst = r.binary.At(def.offset);
  if (def.op == SpvOpConstant) return PairKey(inst[4], inst[3]);
  if (def.op == SpvOpConstantTrue) return 1;
  if (def.op == SpvOpConstantFalse) return 0;
  if (def.op == SpvOpConstantNull && r.binary.NumericType(def.type).lanes == 1) return 0;
  if (IsSpecConstant(def.op) && r.spec_values[def.ordinal].known) return r.spec_values[def.ordinal].bits;
  return std::nullopt;
}

std::optional<uint32_t> Reader::KnownInteger(uint32_t id) const {
  const Def& def = binary[id];
  if (!IsKnownAtTranslation(*this, id) || binary[def.type].op != SpvOpTypeInt) return std::nullopt;
  const std::optional<uint64_t> bits = CurrentBits(*this, id);
  return bits ? std::optional(static_cast<uint32_t>(*bits)) : std::nullopt;
}

std::optional<uint32_t> Reader::RequireInteger(uint32_t id, std::string_view purpose) {
  const std::optional<uint64_t> bits = CurrentBits(*this, id);
  if (!bits || binary[binary.TypeOf(id)].op != SpvOpTypeInt) return std::nullopt;
  if (!IsKnownAtTranslation(*this, id)) {
    diagnostics.HostDuty(b.source(),
                         {"specialization constant ", binary.Quote(id), " keeps its default value as ", purpose},
                         {"give another value with --overrides"});
  }
  return static_cast<uint32_t>(*bits);
}

ValueId LateLength(Reader& r, uint32_t array_type) {
  const uint32_t length = r.binary.Inst(array_type)[3];
  if (IsKnownAtTranslation(r, length) || (r.usage[length] & kSizes) == 0) return {};
  const ValueId value = r.values.Of(length);
  if (r.module[value].op != Op::Override) return {};
  // WGSL minds only the length that a pipeline ends up with, but SPIR-V minds the default too.
  const ir::Inst& initial = r.module[r.module.overrides[ir::OverrideId{r.module[value].imm}].initializer];
  const bool is_empty = initial.op == Op::Constant && (initial.imm == 0 || initial.imm > INT32_MAX);
  return is_empty && r.options.format == Format::kSpirv ? ValueId{} : value;
}

TypeId Reader::MakeArray(uint32_t array_type, TypeId element) {
  if (const ValueId length = LateLength(*this, array_type)) return module.types.OverrideArray(element, length);
  const uint32_t count = ArrayLength(*this, array_type);
  return count == 0 ? TypeId{} : module.types.Array(element, count);
}

uint32_t ArrayLength(Reader& r, uint32_t array_type) {
  const uint32_t length = r.binary.Inst(array_type)[3];
  const uint32_t count = r.RequireInteger(length, "the length of an array").value_or(0);
  const bool too_long = count > INT32_MAX || (r.binary.NumericOf(length).bits == 64 && CurrentBits(r, length) != count);
  if (count != 0 && !too_long) return count;
  if (IsSpecConstant(r.binary[length].op)) {
    r.diagnostics.BadOption(r.b.source(),
                            {"specialization constant ", r.binary.Quote(length), " gives an array no valid length"},
                            {"give it a value with --overrides"});
  }
  r.errors.Invalid({"array type ", r.binary.Quote(array_type), " has no valid length"});
  return 0;
}

}  // namespace tincture::spirv
