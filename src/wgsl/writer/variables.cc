// Implements wgsl/writer/variables.h.
#include "wgsl/writer/variables.h"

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

void VariablePlacer::Read(VariableId id, BlockId block, Time time) {
  Variable& variable = Touch(id, block, time);
  variable.carried |= !plan_.blocks[variable.assigned_in].open;
}

void VariablePlacer::Write(VariableId id, BlockId block, Time time, ValueId whole_store) {
  Variable& variable = Touch(id, block, time);
  if (variable.touches == 1) variable.first_store = whole_store;
  if (!whole_store || plan_.blocks[variable.assigned_in].open) return;
  variable.assigned_in = block;
  if (plan_.blocks[block].outside_loops != block) assigned_.push_back(id);
}

void VariablePlacer::JoinArms(const Inst& branch, size_t then_mark, size_t else_mark) {
  const BlockId then_block = Module::FirstBlock(branch);
  const BlockId else_block = module_.SecondBlock(branch);
  const bool then_completes = plan_.blocks[then_block].completes;
  const bool else_completes = plan_.blocks[else_block].completes;
  size_t kept = then_mark;
  for (size_t i = then_mark; i < assigned_.size(); ++i) {
    Variable& variable = plan_.variables[assigned_[i]];
    const bool by_else = variable.assigned_in == else_block && (i < else_mark || !then_completes);
    if (by_else || (variable.assigned_in == then_block && !else_completes)) {
      variable.assigned_in = branch.block;
      assigned_[kept++] = assigned_[i];
    }
  }
  assigned_.resize(kept);
}

void VariablePlacer::Declare() {
  for (size_t i = touched_.size(); i-- > 0;) {
    Variable& variable = plan_.variables[touched_[i]];
    if (variable.touches == 0) continue;
    if (variable.carried) variable.block = plan_.blocks[variable.block].outside_loops;
    while (plan_.blocks[variable.block].vanished) variable.block = plan_.blocks[variable.block].parent;
    if (variable.first_store && module_[variable.first_store].block == variable.block) {
      plan_[variable.first_store].declares = true;
    } else {
      variable.next = std::exchange(plan_.blocks[variable.block].declarations, touched_[i]);
    }
  }
  touched_.clear();
  assigned_.clear();
}

}  // namespace tincture::wgsl
