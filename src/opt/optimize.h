// Removes the clutter that compilers and lowering leave, for both writers.
//
// Before: the module verifies. It may hold any type or operation: a variable that is accessed in a way that the
//         optimiser does not know stays as it is, and so does all memory that other invocations see.
// After:  it verifies and computes the same, and did so after each step.
#ifndef TINCTURE_OPT_OPTIMIZE_H_
#define TINCTURE_OPT_OPTIMIZE_H_

#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture::opt {

// Where the translator checks itself, it also verifies each step here, and reports to `diagnostics`.
void Optimize(ir::Module& module, Diagnostics& diagnostics);

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_OPTIMIZE_H_
