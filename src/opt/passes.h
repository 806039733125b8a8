// The parts of ir::Tidy. `functions` is the module's CalleesFirst.
#ifndef TINCTURE_OPT_PASSES_H_
#define TINCTURE_OPT_PASSES_H_

#include <span>

#include "ir/module.h"
#include "opt/variables.h"

namespace tincture::ir {

// Where an entry point only copies its inputs and outputs around one call, as HLSL compilers make it, puts the
// callee's body in the place of the call. It may leave instructions after a return, so Simplify must follow.
void InlineWrappedEntryPoints(Module& module);

// Carries out the variables' fates, folds what that uncovers, and removes constant branches and constructs that run
// once. It leaves Op::None in blocks, so RemoveDeadCode must follow. Returns whether another round may find more.
bool Simplify(Module& module, std::span<const FunctionId> functions, Variables& variables);

// Drops unused values, stores that nothing reads, empty branches, and locals and callees that are no longer named.
// It sets Global::may_be_used.
void RemoveDeadCode(Module& module, std::span<const FunctionId> functions, Variables& variables);

}  // namespace tincture::ir

#endif  // TINCTURE_OPT_PASSES_H_
