// Runs the clean-up passes. Most modules take three sweeps: survey the variables, simplify, and drop what is dead.
#include "opt/optimize.h"

#include <vector>

#include "opt/passes.h"
#include "opt/variables.h"

namespace tincture::ir {
namespace {

// Returns whether it removed branches, which may free more variables.
bool RunRound(Module& module) {
  const FunctionList functions = module.CalleesFirst();
  Variables variables(module, functions);
  const bool reshaped = Simplify(module, functions, variables);
  RemoveDeadCode(module, functions, variables);
  return reshaped;
}

}  // namespace

void Tidy(Module& module) {
  InlineWrappedEntryPoints(module);
  if (RunRound(module)) RunRound(module);
}

}  // namespace tincture::ir
