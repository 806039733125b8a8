// Runs the optimiser's steps. Most modules take three sweeps: survey the variables, simplify, and drop what is dead.
#include "opt/optimize.h"

#include "ir/verify/verify.h"
#include "opt/dead_code.h"
#include "opt/entry_wrapper.h"
#include "opt/merge_variables.h"
#include "opt/simplify/simplify.h"

namespace tincture::opt {

void Optimize(ir::Module& module, Diagnostics& diagnostics) {
  InlineWrappedEntryPoints(module);
  ir::VerifyAfter("inlining entry points", module, diagnostics);
  Leftovers leftovers = Simplify(module);
  if (leftovers.is_reshaped) {
    ir::VerifyAfter("simplifying", module, diagnostics);
    RemoveDeadCode(module);
    ir::VerifyAfter("removing dead code", module, diagnostics);
    leftovers = Simplify(module);
  }
  ir::VerifyAfter("simplifying", module, diagnostics);
  if (leftovers.has_copies) {
    MergeVariables(module);
    ir::VerifyAfter("merging variables", module, diagnostics);
  }
  RemoveDeadCode(module);
}

}  // namespace tincture::opt
