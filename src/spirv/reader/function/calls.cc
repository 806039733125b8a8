// Implements spirv/reader/function/calls.h.
#include "spirv/reader/function/calls.h"

#include <algorithm>
#include <string>

#include "absl/container/inlined_vector.h"
#include "spirv/reader/function/composites.h"

namespace tincture::spirv {
namespace {

constexpr size_t kMaxArguments = 255;  // SPIR-V's own limit.

}  // namespace

// Walks the place arguments of a call twice in the same order: once in the caller, to list what is passed and to
// spell the pattern, and once for a new instance, to rebuild them on its parameters.
class PlacePattern {
 public:
  PlacePattern(Context& context, Places& places, ir::ValueList& passed)
      : r(context), places_(places), passed_(passed) {}

  void Describe(PlaceId id) {
    const Place place = places_[id];
    if (++visited_ > kMaxVisits) return;
    key.push_back(static_cast<uint32_t>(place.kind));
    is_usual_ &= place.kind == PlaceKind::kLocal;
    if (place.base) Describe(place.base);
    if (place.other) Describe(place.other);
    switch (place.kind) {
      case PlaceKind::kAddress: DescribeOperand(places_.Resolve(place.operand)); [[fallthrough]];
      case PlaceKind::kView:
      case PlaceKind::kVariable: key.push_back(place.operand.id); break;
      case PlaceKind::kLocal: DescribeLocal(place.operand.value); break;
      case PlaceKind::kStep: DescribeOperand(AsIndex(r, places_.Resolve(place.operand))); break;
      case PlaceKind::kChoice:
      case PlaceKind::kTagged: DescribeOperand(places_.Condition(place)); break;
      default: break;
    }
  }

  PlaceId Rebuild(PlaceId id, ir::NameId name) {
    Place place = places_[id];
    if (place.base) place.base = Rebuild(place.base, name);
    if (place.other) place.other = Rebuild(place.other, name);
    if (place.kind == PlaceKind::kNone) return {};
    if (place.kind == PlaceKind::kTagged) place.kind = PlaceKind::kChoice;
    if (place.kind == PlaceKind::kVariable || place.kind == PlaceKind::kPair || place.kind == PlaceKind::kView)
      return places_.Add(place);
    const ValueId operand = operands_[rebuilt_++];
    if (place.kind == PlaceKind::kLocal) {
      const size_t ordinal = std::ranges::find(locals_, operand) - locals_.begin();
      if (ordinal == params_.size()) params_.push_back(r.b.Param(r.b.TypeOf(operand), name, ir::Space::kFunction));
      place.operand = {0, params_[ordinal]};
    } else if (place.kind == PlaceKind::kAddress) {
      place.operand.value = r.b.Param(r.b.TypeOf(operand), name);
    } else if (r.module[operand].op == Op::Constant) {
      place.operand = {0, operand};
    } else {
      place.operand = {0, r.b.Param(r.b.TypeOf(operand), place.kind == PlaceKind::kStep ? "index" : "choice")};
    }
    return places_.Add(place);
  }

  bool too_large() const { return visited_ > kMaxVisits; }

  // Whether all places are whole variables of the function, and no two are the same.
  bool is_usual() const { return is_usual_; }

  absl::InlinedVector<uint32_t, 32> key;

 private:
  static constexpr uint32_t kMaxVisits = 2048;

  void DescribeLocal(ValueId local) {
    const size_t ordinal = std::ranges::find(locals_, local) - locals_.begin();
    if (ordinal == locals_.size()) {
      locals_.push_back(local);
      passed_.push_back(local);
    } else {
      is_usual_ = false;
    }
    operands_.push_back(local);
    key.push_back(static_cast<uint32_t>(ordinal));
    key.push_back(r.b.TypeOf(local).index);
  }

  void DescribeOperand(ValueId value) {
    operands_.push_back(value);
    const bool is_constant = r.module[value].op == Op::Constant;
    key.push_back(is_constant ? 'c' : 'v');
    key.push_back(is_constant ? r.module[value].imm : r.b.TypeOf(value).index);
    if (!is_constant) passed_.push_back(value);
  }

  Context& r;
  Places& places_;
  ir::ValueList& passed_;
  absl::InlinedVector<ValueId, 16> operands_;
  absl::InlinedVector<ValueId, 16> locals_;
  absl::InlinedVector<ValueId, 16> params_;  // Parallel to `locals_`.
  size_t rebuilt_ = 0;
  uint32_t visited_ = 0;
  bool is_usual_ = true;
};

namespace {

std::span<const uint32_t> ParamsOf(const Binary& binary, uint32_t function) {
  return std::span(binary.params)
      .subspan(binary.functions[function].first_param, binary.functions[function].param_count);
}

}  // namespace

ir::FunctionId Calls::Declare(Instruction call, PlacePattern& pattern) {
  const Def& callee = r.binary[call[3]];
  const ir::FunctionId caller = r.b.function();
  const ir::FunctionId target = r.b.AddFunction(r.module.AddName(r.binary.Name(call[3])), r.types.Of(callee.type));
  r.module.functions[target].source = callee.offset;
  r.b.SetFunction(target);
  uint32_t word = 4;
  for (const uint32_t param : ParamsOf(r.binary, callee.ordinal)) {
    const uint32_t type = r.binary.TypeOf(param);
    const ir::NameId name = r.module.AddName(r.binary.Name(param));
    const uint32_t argument = call[word++];
    arguments_.push_back(IsPlaceType(r.binary, type) ? pattern.Rebuild(places_.Of(argument), name).index
                                                     : r.b.Param(r.types.Of(type), name).index);
  }
  r.b.SetFunction(caller);
  return target;
}

ValueId Calls::Emit(Instruction call) {
  const Def& callee = r.binary[call[3]];
  if (callee.op != SpvOpFunction)
    return r.errors.Invalid({r.binary.Quote(call[3]), " is called but is not a function"});
  const std::span<const uint32_t> params = ParamsOf(r.binary, callee.ordinal);
  if (call.size() != 4 + params.size())
    return r.errors.Invalid({"a call of ", r.binary.Quote(call[3]), " has the wrong number of arguments"});

  ir::ValueList passed;
  PlacePattern pattern(r, places_, passed);
  pattern.key.push_back(callee.ordinal);
  for (uint32_t i = 0; i < params.size() && passed.size() <= kMaxArguments; ++i) {
    if (IsPlaceType(r.binary, r.binary.TypeOf(params[i]))) {
      pattern.Describe(places_.Of(call[4 + i]));
    } else {
      passed.push_back(r.values.Of(call[4 + i]));
    }
  }
  if (pattern.too_large() || passed.size() > kMaxArguments) {
    return r.errors.Unsupported(
        {"functions with more than ", kMaxArguments, " parameters, which ", r.binary.Quote(call[3]), " needs"});
  }
  usual_.resize(r.binary.functions.size());
  const std::string_view key(reinterpret_cast<const char*>(pattern.key.data()), pattern.key.size() * sizeof(uint32_t));
  uint32_t& known = pattern.is_usual() ? usual_[callee.ordinal] : specialized_[std::string(key)];
  if (known == 0) {
    const auto first_argument = static_cast<uint32_t>(arguments_.size());
    known = Declare(call, pattern).index;
    instances_.push_back({callee.ordinal, ir::FunctionId{known}, first_argument});
  }
  return r.b.Call(ir::FunctionId{known}, passed);
}

std::optional<Instance> Calls::TakeWaiting() {
  return taken_ < instances_.size() ? std::optional(instances_[taken_++]) : std::nullopt;
}

void Calls::ForgetInstances() {
  for (const Instance& instance : std::span(instances_.data(), instances_.size())) usual_[instance.function] = 0;
  instances_.clear();
  taken_ = 0;
  specialized_ = StringMap(r.module.pool);
}

void Calls::BindParameters(const Instance& instance) {
  uint32_t next = instance.first_argument;
  for (const uint32_t param : ParamsOf(r.binary, instance.function)) {
    if (IsPlaceType(r.binary, r.binary.TypeOf(param))) {
      places_.Define(param, PlaceId{arguments_[next++]});
    } else {
      r.values.Define(param, ValueId{arguments_[next++]});
    }
  }
}

}  // namespace tincture::spirv
