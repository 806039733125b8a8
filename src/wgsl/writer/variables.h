// Finds where each of a function's variables is declared: in the innermost block that holds all its uses, just before
// the first. One whose value may pass from one round of a loop to the next is declared outside all loops.
#ifndef TINCTURE_WGSL_WRITER_VARIABLES_H_
#define TINCTURE_WGSL_WRITER_VARIABLES_H_

#include <cstddef>
#include <vector>

#include "wgsl/writer/plan.h"

namespace tincture::wgsl {

// It is told of accesses in program order, while Plan::blocks says which blocks are open.
class VariablePlacer {
 public:
  VariablePlacer(const Module& module, Plan& plan) : module_(module), plan_(plan) {}

  void Read(VariableId id, BlockId block, Time time);
  // `whole_store` is the Store if it replaces the whole value.
  void Write(VariableId id, BlockId block, Time time, ValueId whole_store);

  // Take a mark before each arm of an If. What both arms assign is then assigned after it.
  size_t Mark() const { return assigned_.size(); }
  void JoinArms(const Inst& branch, size_t then_mark, size_t else_mark);
  // A loop or a switch assigns nothing for sure.
  void Forget(size_t mark) { assigned_.resize(mark); }

  // Ends a function, and fills in BlockPlan::declarations and ValuePlan::declares.
  void Declare();

 private:
  Variable& Touch(VariableId id, BlockId block, Time time);

  const Module& module_;
  Plan& plan_;
  std::vector<VariableId> touched_;   // By first touch.
  std::vector<VariableId> assigned_;  // Those that became assigned inside a loop.
};

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_VARIABLES_H_
