// Runs the optimiser's steps. Most modules take three sweeps: survey the variables, simplify, and drop what is dead.
#include "opt/optimize.h"

#include <string_view>

#include "ir/verify/verify.h"
#include "opt/dead_code.h"
#include "opt/entry_wrapper.h"
#include "opt/merge_variables.h"
#include "opt/simplify/simplify.h"

namespace tincture::opt {
namespace {

void VerifyStep([[maybe_unused]] std::string_view step, [[maybe_unused]] const ir::Module& module,
                [[maybe_unused]] Diagnostics& diagnostics) {
#ifdef TINCTURE_VERIFY_PASSES
  Diagnostics objections;
  if (diagnostics.stopped() || ir::Verify(module, objections)) return;
  const Diagnostic objection = objections.Take().front();
  diagnostics.Internal(objection.word_offset, {"after ", step, ": ", objection.message});
#endif
}

}  // namespace

void Optimize(ir::Module& module, Diagnostics& diagnostics) {
  InlineWrappedEntryPoints(module);
  VerifyStep("inlining entry points", module, diagnostics);
  Leftovers leftovers = Simplify(module);
  if (leftovers.is_reshaped) {
    VerifyStep("simplifying", module, diagnostics);
    RemoveDeadCode(module);
    VerifyStep("removing dead code", module, diagnostics);
    leftovers = Simplify(module);
  }
  VerifyStep("simplifying", module, diagnostics);
  if (leftovers.has_copies) {
    MergeVariables(module);
    VerifyStep("merging variables", module, diagnostics);
  }
  RemoveDeadCode(module);
}

}  // namespace tincture::opt
