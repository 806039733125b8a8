// The verifier's record of which values an instruction may use. It verifies those that are in no block, constants,
// overrides and variables, where they are first met. Each method that can fail reports why.
#ifndef TINCTURE_IR_VERIFY_VISIBILITY_H_
#define TINCTURE_IR_VERIFY_VISIBILITY_H_

#include <cstdint>
#include <span>
#include <utility>

#include "ir/verify/interface.h"
#include "ir/verify/objector.h"
#include "ir/verify/reach.h"

namespace tincture::ir {

class Visibility : Objector {
 public:
  Visibility(const Module& module, const TypeRules& types, ReachRules& reach, Diagnostics& diagnostics)
      : Objector(module, diagnostics), types_(types), reach_(reach), sight_(module.pool, module.insts.size()) {}

  // Before anything else.
  bool VerifyOverrides();
  // For an input or output of an entry point.
  bool VerifyListed(ValueId variable);
  // `op` is Param or Local.
  bool Declare(ValueId value, Op op);

  bool SeesOperands(ValueId user, const Inst& inst) {
    const auto is_visible = [&](ValueId operand) { return sight_[operand] == Sight::kVisible; };
    return (!inst.has_long_list() && is_visible(inst.first()) && is_visible(inst.last())) || IntroduceOperands(user);
  }
  // Makes an instruction visible, and returns whether it is new.
  bool Show(ValueId value) { return std::exchange(sight_[value], Sight::kVisible) == Sight::kUnseen; }
  void Hide(std::span<const ValueId> values) {
    for (const ValueId value : values) sight_[value] = Sight::kGone;
  }
  void HideValuesOf(const Function& function);

 private:
  enum class Sight : uint8_t { kUnseen, kVisible, kGone };

  bool IsOverrideExpression(ValueId value, uint32_t depth, uint32_t& budget);
  bool FitsScalar(const Inst& constant) const;
  bool VerifyConstant(ValueId value);
  bool VerifyGlobal(ValueId value);
  bool IntroduceOperands(ValueId user);
  bool Introduce(ValueId value, ValueId user);

  const TypeRules& types_;
  ReachRules& reach_;
  Table<ValueId, Sight> sight_;
  ValueList globals_in_use_;
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_VERIFY_VISIBILITY_H_
