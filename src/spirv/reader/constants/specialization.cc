// Decides which specialization constants stay overrides, as spirv/reader/constants/constants.h describes.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <ranges>
#include <string>

#include "base/half.h"
#include "spirv/reader/constants/constants.h"
#include "spirv/reader/interface/io.h"
#include "spirv/reader/memory/variable_uses.h"

namespace tincture::spirv {
namespace {

bool IsScalarSpecConstant(uint32_t op) { return op >= SpvOpSpecConstantTrue && op <= SpvOpSpecConstant; }

uint64_t KeyOfSpecId(uint32_t spec_id) { return PairKey(1, spec_id); }

// "None" if the type cannot hold it.
std::optional<uint64_t> BitsOfNumber(double value, Numeric type) {
  if (!std::isfinite(value)) return std::nullopt;
  if (type.kind == Numeric::kBool) return value != 0 ? 1 : 0;
  if (type.kind == Numeric::kFloat) {
    if (type.bits == 64) return std::bit_cast<uint64_t>(value);
    if (std::abs(value) > (type.bits == 16 ? 65504.0 : std::numeric_limits<float>::max())) return std::nullopt;
    const auto single = static_cast<float>(value);
    return type.bits == 16 ? FloatToHalf(single) : std::bit_cast<uint32_t>(single);
  }
  const double range = std::ldexp(1.0, type.bits - (type.is_signed ? 1 : 0));
  if (value != std::trunc(value) || value >= range || value < (type.is_signed ? -range : 0)) return std::nullopt;
  return type.is_signed ? static_cast<uint64_t>(static_cast<int64_t>(value)) : static_cast<uint64_t>(value);
}

double NumberOfBits(uint64_t bits, Numeric type) {
  if (type.kind == Numeric::kFloat) {
    if (type.bits == 64) return std::bit_cast<double>(bits);
    const auto low = static_cast<uint32_t>(bits);
    return type.bits == 16 ? HalfToFloat(low) : std::bit_cast<float>(low);
  }
  const int unused = type.kind == Numeric::kInt ? 64 - type.bits : 0;
  if (type.is_signed) return static_cast<double>(static_cast<int64_t>(bits << unused) >> unused);
  return static_cast<double>((bits << unused) >> unused);
}

class Planner {
 public:
  explicit Planner(Reader& reader) : r(reader), binary_(reader.binary) {}

  void Run() {
    CheckGivenKeys();
    if (binary_.spec_constants.empty()) return;
    r.spec_values.resize(binary_.spec_constants.size());
    if (!r.options.overrides.empty()) FindGiven();
    for (const uint32_t id : binary_.spec_constants) Work(id);
    MarkSizes();
    for (const uint32_t id : std::views::reverse(binary_.spec_constants)) {
      const uint16_t demands = r.usage[id] & (kFrozen | kSizes);
      ForEachOperand(id, [&](uint32_t operand) { r.usage[operand] |= demands; });
    }
    FreezeSharersTogether();
    for (const uint32_t id : binary_.spec_constants) Declare(id);
  }

 private:
  SpecValue& Spec(uint32_t id) { return r.spec_values[binary_[id].ordinal]; }

  // Calls `visit` with each constant that has a specialization id, and with that id.
  template <class Visit>
  void ForEachWithId(Visit visit) {
    for (const uint32_t id : binary_.spec_constants) {
      const std::optional<uint32_t> spec_id = binary_.Decoration(id, SpvDecorationSpecId);
      if (spec_id && IsScalarSpecConstant(binary_[id].op)) visit(id, *spec_id);
    }
  }

  // A value given by one constant's name goes to all that share its specialization id.
  void FindGiven() {
    ForEachWithId([&](uint32_t id, uint32_t spec_id) {
      if (GivenValue(r.options, binary_.Name(id), spec_id)) given_[KeyOfSpecId(spec_id)] = id;
    });
  }

  // Constants with one specialization id are one override, as they are in glslang's output for a `local_size_x_id`
  // that is also a `constant_id`. If one is frozen, or their defaults differ, no override can stand for them all.
  void FreezeSharersTogether() {
    NumberMap first_with_id;
    ForEachWithId([&](uint32_t id, uint32_t spec_id) {
      uint32_t& first = first_with_id[KeyOfSpecId(spec_id)];
      if (first == 0) first = id;
      const bool differs = binary_[id].type != binary_[first].type || Spec(id).bits != Spec(first).bits;
      if (differs || ((r.usage[id] ^ r.usage[first]) & kFrozen) != 0) at_odds_[KeyOfSpecId(spec_id)] = 1;
    });
    ForEachWithId([&](uint32_t id, uint32_t spec_id) {
      if (at_odds_.Find(KeyOfSpecId(spec_id)) != 0) r.usage[id] |= kFrozen;
    });
  }

  void CheckGivenKeys() {
    for (const OverrideValue& given : r.options.overrides) {
      const auto matches = [&](uint32_t id) {
        const std::optional<uint32_t> spec_id = binary_.Decoration(id, SpvDecorationSpecId);
        return spec_id && (given.key == binary_.Name(id) || given.key == StrCat({*spec_id}));
      };
      if (IsBuiltinOverride(given.key) || std::ranges::any_of(binary_.spec_constants, matches)) continue;
      r.diagnostics.BadOption(0, {"the module has no specialization constant '", given.key, "'"},
                              {"--overrides takes a constant's name or its specialization id"});
    }
  }

  // The operands that are specialization constants.
  template <class Visit>
  void ForEachOperand(uint32_t id, Visit visit) {
    const Instruction inst = binary_.Inst(id);
    if (IsScalarSpecConstant(inst.op())) return;
    std::span<const uint32_t> operands = inst.From(inst.op() == SpvOpSpecConstantOp ? 4 : 3);
    if (Spec(id).same_as != 0) {
      operands = {&Spec(id).same_as, 1};
    } else if (inst.op() == SpvOpSpecConstantOp && Describe(inst[3]).group == Group::Composite) {
      operands = operands.first(std::min<size_t>(operands.size(), inst[3] == SpvOpCompositeExtract ? 1 : 2));
    }
    for (const uint32_t operand : operands) {
      if (IsSpecConstant(binary_[operand].op)) visit(operand);
    }
  }

  // Finds its value at translation.
  void Work(uint32_t id) {
    const Instruction inst = binary_.Inst(id);
    r.b.SetSource(binary_[id].offset);
    if (IsScalarSpecConstant(inst.op())) return WorkScalar(inst);
    if (inst.op() != SpvOpSpecConstantOp) return;
    SpecValue& spec = Spec(id);
    if (inst[3] == SpvOpCompositeExtract) spec.same_as = Constituent(inst[4], inst.From(5));
    const std::optional<uint64_t> bits = spec.same_as != 0 ? CurrentBits(r, spec.same_as) : Evaluate(r, inst);
    spec.known = bits.has_value();
    spec.bits = bits.value_or(0);
    spec.can_override = spec.known && IsWord(id) && inst[3] != SpvOpSMod;
    if (spec.same_as == 0)
      spec.can_override &= std::ranges::all_of(inst.From(4), [&](uint32_t op) { return IsWord(op); });
    ForEachOperand(id, [&](uint32_t operand) { spec.can_override &= operand != id && Spec(operand).can_override; });
  }

  bool IsWord(uint32_t id) const {
    const Numeric type = r.binary.NumericOf(id);
    return type.lanes == 1 && (type.kind == Numeric::kBool || (type.kind == Numeric::kInt && type.bits == 32));
  }

  void WorkScalar(Instruction inst) {
    const uint32_t id = inst[2];
    SpecValue& spec = Spec(id);
    spec.known = true;
    spec.can_override = IsWord(id);
    spec.bits = inst.op() == SpvOpSpecConstantTrue ? 1 : PairKey(inst[4], inst[3]);
    const Numeric type = r.binary.NumericType(inst[1]);
    const std::optional<uint32_t> spec_id = binary_.Decoration(id, SpvDecorationSpecId);
    const std::optional<double> given =
        spec_id ? GivenValue(r.options, binary_.Name(given_.Find(KeyOfSpecId(*spec_id))), spec_id) : std::nullopt;
    if (given && type.lanes == 1) {
      const std::optional<uint64_t> bits = BitsOfNumber(*given, type);
      if (!bits) r.diagnostics.BadOption(0, {"the value given for ", r.binary.Quote(id), " does not fit its type"});
      spec.bits = bits.value_or(0);
      spec.given = true;
    }
    if (!spec_id || spec.given || type.is_wide_int()) r.usage[id] |= kFrozen;
  }

  uint32_t Constituent(uint32_t composite, std::span<const uint32_t> indices) const {
    for (const uint32_t index : indices) {
      const Instruction inst = binary_.Inst(composite);
      const bool lists_parts = inst.op() == SpvOpSpecConstantComposite || inst.op() == SpvOpConstantComposite;
      composite = lists_parts && index < inst.size() ? inst[3 + index] : 0;
    }
    return composite;
  }

  void MarkSize(uint32_t id, bool may_be_late) {
    if (IsSpecConstant(binary_[id].op)) r.usage[id] |= may_be_late && Spec(id).can_override ? kSizes : kFrozen;
  }

  void MarkSizes() {
    if (!binary_.late_arrays.empty()) MarkWholeValues();
    for (const uint32_t type : binary_.late_arrays) {
      MarkSize(binary_.Inst(type)[3], (r.usage[type] & kWholeValue) == 0);
    }
    for (const uint32_t id : binary_.Inst(binary_.workgroup_size).From(3)) MarkSize(id, true);
    for (const uint32_t offset : binary_.execution_modes) {
      const Instruction mode = binary_.At(offset);
      if (mode[2] != SpvExecutionModeLocalSizeId) continue;
      for (const uint32_t id : mode.From(3)) MarkSize(id, true);
    }
  }

  void MarkWholeValues() {
    const auto mark = [&](uint32_t type) {
      if (binary_[type].op == SpvOpTypeArray) r.usage[type] |= kWholeValue;
    };
    for (uint32_t at = 5; at < binary_.words.size(); at += binary_.At(at).size()) {
      const Instruction inst = binary_.At(at);
      if (Describe(inst.op()).defines == Defines::Typed) mark(inst[1]);
      if (inst.op() == SpvOpTypeArray || inst.op() == SpvOpTypeRuntimeArray) mark(inst[2]);
      if (inst.op() == SpvOpTypeStruct) std::ranges::for_each(inst.From(2), mark);
      if (inst.op() == SpvOpTypePointer && inst[2] != SpvStorageClassWorkgroup) mark(inst[3]);
      if (inst.op() == SpvOpCopyMemory) mark(binary_.Pointee(binary_.TypeOf(inst[1])));
    }
  }

  void Declare(uint32_t id) {
    const Def& def = binary_[id];
    r.b.SetSource(def.offset);
    if (!IsScalarSpecConstant(def.op)) {
      bool frozen = true;
      ForEachOperand(id, [&](uint32_t operand) { frozen &= (r.usage[operand] & kFrozen) != 0; });
      if (frozen) r.usage[id] |= kFrozen;
      if ((r.usage[id] & (kFrozen | kSizes)) == kSizes) DeclareDerived(id);
    } else if ((r.usage[id] & kFrozen) != 0) {
      ReportFrozen(id);
    } else if (r.binary.NumericType(def.type).bits != 64) {
      r.values.Of(id);
    }
  }

  // No block is open, so its instructions are listed nowhere.
  void DeclareDerived(uint32_t id) {
    const ValueId value = r.values.Of(id);
    if (!value || r.module[value].op == Op::Override || r.module[value].op == Op::Constant) return;
    const std::string_view name = binary_.Name(id);
    r.values.DefineConstant(
        id, r.b.AddOverride(r.module.TypeOf(value), r.module.AddName(name.empty() ? "size" : name), value));
  }

  void ReportFrozen(uint32_t id) {
    const std::optional<uint32_t> spec_id = binary_.Decoration(id, SpvDecorationSpecId);
    if (!spec_id) return;
    const SpecValue& spec = Spec(id);
    const Numeric type = r.binary.NumericOf(id);
    r.module.frozen_constants.push_back(
        {r.module.AddName(binary_.Name(id)), *spec_id, NumberOfBits(spec.bits, type), spec.given});
    if (spec.given) return;
    std::string_view reason = "it sizes something that WGSL cannot size late";
    if (at_odds_.Find(KeyOfSpecId(*spec_id)) != 0)
      reason = "it shares its id with one that is fixed or has another default";
    if (type.is_wide_int()) reason = "WGSL has no 64-bit overrides";
    r.diagnostics.HostDuty(binary_[id].offset,
                           {"specialization constant ", r.binary.Quote(id), " (id ", *spec_id,
                            ") is fixed at its default and cannot be overridden: ", reason},
                           {"give another value with --overrides ", *spec_id, "=VALUE"});
  }

  Reader& r;
  const Binary& binary_;
  // By KeyOfSpecId.
  NumberMap given_;    // The constant under whose name or id the caller gave a value.
  NumberMap at_odds_;  // Whether the constants that share the id cannot be one override.
};

}  // namespace

std::optional<double> GivenValue(const Options& options, std::string_view name, std::optional<uint32_t> spec_id) {
  for (const OverrideValue& given : std::views::reverse(options.overrides)) {
    if ((!name.empty() && given.key == name) || (spec_id && given.key == StrCat({*spec_id}))) return given.value;
  }
  return std::nullopt;
}

ValueId DeclareOverride(Reader& r, uint32_t id) {
  const std::optional<uint32_t> spec_id = r.binary.Decoration(id, SpvDecorationSpecId);
  std::string key = "o";
  AppendKey(key, spec_id.value_or(0));
  if (const ValueId shared{r.layouts.Find(key)}) return shared;
  const ValueId initializer = ScalarConstant(r, r.binary.TypeOf(id), CurrentBits(r, id).value_or(0));
  const ValueId value = r.b.AddOverride(r.module.TypeOf(initializer), r.module.AddName(r.binary.Name(id)), initializer);
  r.module.overrides[ir::OverrideId{r.module[value].imm}].spec_id = spec_id;
  r.layouts[key] = value.index;
  return value;
}

void PlanSpecialization(Reader& r) { Planner(r).Run(); }

}  // namespace tincture::spirv
