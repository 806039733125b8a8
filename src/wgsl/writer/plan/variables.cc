// Implements wgsl/writer/plan/variables.h.
#include "wgsl/writer/plan/variables.h"

#include <utility>

namespace tincture::wgsl {

Variable& VariablePlacer::Touch(VariableId id, BlockId block, Time time) {
  Variable& variable = plan_.variables[id];
  if (variable.first_time == 0) {
    variable.first_time = time;
    touched_.push_back(id);
  }
  if (++variable.touches == 1) variable.block = block;
  if (variable.touches == 2) variable.second_time = time;
  variable.last_time = time;
  while (!plan_.blocks[variable.block].open) variable.block = plan_.blocks[variable.block].parent;
  return variable;
}

void VariablePlacer::Write(VariableId id, BlockId block, Time time, ValueId whole_store) {
  Variable& variable = Touch(id, block, time);
  if (variable.touches == 1) variable.first_store = whole_store;
  ++variable.stores;
  variable.partly_stored |= !whole_store;
}

// Such a store comes before every other access, on every path through the block.
bool VariablePlacer::StartsWithStore(const Variable& variable) const {
  return variable.first_store && plan_.BlockOfStore(variable.first_store) == variable.block;
}

bool VariablePlacer::IsCarried(const Variable& variable, FunctionId function, ValueId loop) {
  if (!liveness_) liveness_.emplace(module_);
  if (std::exchange(followed_, function) != function) liveness_->Begin(function);
  return liveness_->ReadBeforeWritten(module_[loop])[liveness_->SlotOf(variable.value)];
}

// A declaration in a loop makes the variable zero in each round.
void VariablePlacer::Hoist(Variable& variable, FunctionId function) {
  while (plan_.blocks[variable.block].vanished) variable.block = plan_.blocks[variable.block].parent;
  while (const ValueId loop = plan_.blocks[variable.block].loop) {
    if (StartsWithStore(variable) || !IsCarried(variable, function, loop)) return;
    variable.block = module_[loop].block;
  }
}

void VariablePlacer::Declare(FunctionId function) {
  for (size_t i = touched_.size(); i-- > 0;) {
    Variable& variable = plan_.variables[touched_[i]];
    if (variable.touches == 0) continue;
    Hoist(variable, function);
    if (StartsWithStore(variable)) {
      plan_[variable.first_store].declares = true;
    } else {
      variable.next = std::exchange(plan_.blocks[variable.block].declarations, touched_[i]);
    }
  }
  touched_.clear();
}

}  // namespace tincture::wgsl
