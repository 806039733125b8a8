// Finds where each of a function's variables is declared: in the innermost block that holds all its uses, just before
// the first, and outside each loop that may carry its value from one round to the next.
#ifndef TINCTURE_WGSL_WRITER_PLAN_VARIABLES_H_
#define TINCTURE_WGSL_WRITER_PLAN_VARIABLES_H_

#include <optional>

#include "base/table_storage.h"
#include "ir/analysis/liveness.h"
#include "wgsl/writer/plan/plan.h"

namespace tincture::wgsl {

// It is told of accesses in program order, while Plan::blocks says which blocks are open.
class VariablePlacer {
 public:
  VariablePlacer(const Module& module, Plan& plan) : module_(module), plan_(plan) {}

  Variable& Touch(VariableId id, BlockId block, Time time);
  // `whole_store` is the Store if it replaces the whole value.
  void Write(VariableId id, BlockId block, Time time, ValueId whole_store);

  // Ends a function, and fills in BlockPlan::declarations and ValuePlan::declares.
  void Declare(FunctionId function);

 private:
  bool StartsWithStore(const Variable& variable) const;
  bool IsCarried(const Variable& variable, FunctionId function, ValueId loop);
  void Hoist(Variable& variable, FunctionId function);

  const Module& module_;
  Plan& plan_;
  std::optional<ir::Liveness> liveness_;            // Only once a variable may have to leave a loop.
  FunctionId followed_;                             // The function that it has begun.
  TableStorage<VariableId> touched_{module_.pool};  // By first touch.
};

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_PLAN_VARIABLES_H_
