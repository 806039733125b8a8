// Carries out the fates of opt/simplify/variables.h, for Simplify, which shows it each access in the order of the text.
#ifndef TINCTURE_OPT_SIMPLIFY_ACCESSES_H_
#define TINCTURE_OPT_SIMPLIFY_ACCESSES_H_

#include "opt/simplify/lanes.h"
#include "opt/simplify/variables.h"
#include "opt/vocabulary.h"

namespace tincture::opt {

// Each Edit takes an instruction that is not listed yet. It gives the same, a value to stand for it, or "none" to drop
// it.
class AccessEditor {
 public:
  AccessEditor(Builder& builder, Variables& variables, LaneMerger& lanes)
      : b_(builder), module_(builder.module()), variables_(variables), lanes_(lanes) {}

  // With the function's body open.
  void BeginFunction(Function& function);
  void EndFunction(Function& function);

  ValueId EditStep(ValueId pointer);
  ValueId EditLoad(ValueId load);
  ValueId EditStore(ValueId store);
  ValueId EditCall(ValueId call);

  // Whether a temporary that stays is copied to or from another variable.
  bool has_copies() const { return has_copies_; }

 private:
  Variable& VariableOf(ValueId root) { return variables_[variables_.IndexOf(root)]; }
  ValueId Contents(Variable& variable);
  void LendName(Variable& variable);
  bool NameSource(const Inst& load, ir::NameId name);
  ValueId ReadPath(ValueId whole, ValueId pointer);
  ValueId WritePath(ValueId whole, ValueId pointer, ValueId value);
  ValueId ReadVariable(Variable& variable, ValueId pointer);

  Builder& b_;
  Module& module_;
  Variables& variables_;
  LaneMerger& lanes_;
  bool has_copies_ = false;
};

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_SIMPLIFY_ACCESSES_H_
