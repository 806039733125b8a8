// Implements ir/verify/visibility.h.
#include "ir/verify/visibility.h"

#include <algorithm>

#include "ir/text/print.h"
#include "ir/verify/signature.h"

namespace tincture::ir {
namespace {

constexpr uint32_t kMaxOverrideDepth = 128;
constexpr uint32_t kMaxOverrideOperands = 4096;

}  // namespace

bool Visibility::VerifyOverrides() {
  for (const Override& info : module_.overrides) {
    const Inst& inst = module_[info.value];
    uint32_t budget = kMaxOverrideOperands;
    const bool suits = !info.initializer ||
                       (IsValue(info.initializer, inst.type) && IsOverrideExpression(info.initializer, 0, budget));
    if (!IsScalar(inst.type) || !suits) {
      return Fail(inst, {"the specialization constant ", QuotedName(module_, inst.name), " has no valid default"});
    }
    sight_[info.value] = Sight::kVisible;
  }
  return true;
}

bool Visibility::IsOverrideExpression(ValueId value, uint32_t depth, uint32_t& budget) {
  const Inst& inst = module_[value];
  if (budget-- == 0 || depth > kMaxOverrideDepth || !IsScalar(inst.type)) return false;
  if (IsConstant(inst.op)) return VerifyConstant(value);
  if (inst.op == Op::Override) return sight_[value] == Sight::kVisible;
  for (const ValueId arg : module_.Args(inst)) {
    if (!IsOverrideExpression(arg, depth + 1, budget)) return false;
  }
  return Info(inst.op).effect == Effect::Pure && HasOperandCount(inst) && FitsSignature(module_, inst);
}

bool Visibility::FitsScalar(const Inst& constant) const {
  const uint64_t bits = constant.type == kBool ? 1 : 8 * uint64_t{module_.types[constant.type].size};
  if (bits < 64) return constant.op == Op::Constant && IsScalar(constant.type) && uint64_t{constant.imm} >> bits == 0;
  const auto is_word = [&](ValueId word) { return module_[word].op == Op::Constant && IsValue(word, kU32); };
  return constant.op == Op::Composite && constant.arg_count == 2 && is_word(constant.first()) &&
         is_word(constant.second());
}

// Parts have lesser types, so this recurses only as deep as types nest.
bool Visibility::VerifyConstant(ValueId value) {
  const Inst& inst = module_[value];
  if (inst.op == Op::Constant || IsScalar(inst.type)) {
    return FitsScalar(inst) || Fail(inst, {"a constant does not fit its type"});
  }
  if (sight_[value] == Sight::kVisible) return true;
  if (!types_.Verify(inst.type, Space::kValue, inst.source)) return false;
  if (inst.op == Op::Composite && inst.arg_count != module_.types[inst.type].count) return FailTypes(inst);
  for (uint32_t i = 0; i < inst.arg_count; ++i) {
    const ValueId part = module_.Arg(inst, i);
    if (!IsConstant(module_[part].op) || !IsValue(part, module_.types.Part(inst.type, i))) return FailTypes(inst);
    if (!VerifyConstant(part)) return false;
  }
  sight_[value] = Sight::kVisible;
  return true;
}

bool Visibility::VerifyGlobal(ValueId value) {
  const Inst& inst = module_[value];
  const Global& global = module_.GlobalOf(value);
  if (inst.space == Space::kValue || inst.space == Space::kFunction) {
    return Fail(inst, {"the variable ", QuotedName(module_, inst.name), " has a storage class that is not global"});
  }
  if (!types_.Verify(module_.ResourceTypeOf(value), inst.space, inst.source)) return false;
  const bool has_atomic = (module_.types[inst.type].flags & kHasAtomic) != 0;
  if (inst.space == Space::kStorage &&
      (global.access == Access::kRead ? has_atomic : global.access == Access::kWrite)) {
    return Fail(inst, {"the buffer ", QuotedName(module_, inst.name), " is not declared for the way it is accessed"});
  }
  if (std::max(global.slot.group, global.slot.binding) > INT32_MAX) {
    return Fail(inst, {"the set or binding of ", QuotedName(module_, inst.name), " is out of range"});
  }
  if (!global.initializer) return true;
  if (inst.space != Space::kPrivate || !IsConstant(module_[global.initializer].op) ||
      !IsValue(global.initializer, inst.type)) {
    return Fail(inst, {"the initializer of ", QuotedName(module_, inst.name), " does not suit it"});
  }
  return VerifyConstant(global.initializer);
}

bool Visibility::IntroduceOperands(ValueId user) {
  for (const ValueId arg : module_.Args(module_[user])) {
    if (sight_[arg] != Sight::kVisible && !Introduce(arg, user)) return false;
  }
  return true;
}

// For an operand that is not yet known to be visible. A global is so only until the function ends, so that each
// function notes its own.
bool Visibility::Introduce(ValueId value, ValueId user) {
  const Inst& inst = module_[value];
  if (inst.op == Op::Global) {
    if (std::exchange(sight_[value], Sight::kVisible) == Sight::kUnseen && !VerifyGlobal(value)) return false;
    globals_in_use_.push_back(value);
    reach_.NoteGlobal(value, user);
    return true;
  }
  if (!IsConstant(inst.op)) {
    return Fail(module_[user], {value ? "an operand is used where its definition does not reach"
                                      : "an operand is missing, or is of the wrong kind"});
  }
  if (!VerifyConstant(value)) return false;
  sight_[value] = Sight::kVisible;
  return true;
}

bool Visibility::VerifyListed(ValueId variable) {
  if (module_[variable].op != Op::Global) return true;
  sight_[variable] = Sight::kGone;
  return VerifyGlobal(variable);
}

bool Visibility::Declare(ValueId value, Op op) {
  const Inst& inst = module_[value];
  const bool space_suits =
      inst.space == Space::kFunction ||
      (op == Op::Param && (!IsPointer(inst.space) || module_.MayHave(Feature::kPointerParameters)));
  if (inst.op != op || !space_suits || std::exchange(sight_[value], Sight::kVisible) != Sight::kUnseen) {
    return Fail(inst, {"a parameter or local variable is declared wrongly"});
  }
  return types_.Verify(inst.type, inst.space, inst.source);
}

void Visibility::HideValuesOf(const Function& function) {
  Hide(module_.Insts(function.body));
  Hide(function.params);
  Hide(function.locals);
  Hide(globals_in_use_);
  globals_in_use_.clear();
}

}  // namespace tincture::ir
