// Before: the module verifies.
// After:  variables and pointer parameters have given way to plain values where opt/simplify/variables.h allows it, and
//         what that uncovers is folded. There is no branch on a constant, and few constructs that run once. Values that
//         are now unused are still listed.
#ifndef TINCTURE_OPT_SIMPLIFY_SIMPLIFY_H_
#define TINCTURE_OPT_SIMPLIFY_SIMPLIFY_H_

#include "ir/module.h"

namespace tincture::opt {

// What it leaves for other steps.
struct Leftovers {
  bool is_reshaped = false;  // It removed branches, so another round may free more variables.
  bool has_copies = false;   // Between a temporary and another variable.
};

Leftovers Simplify(ir::Module& module);

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_SIMPLIFY_SIMPLIFY_H_
