// Before: a temporary may be copied to or from another variable, as with glslang's `out` and `inout` arguments, or
//         a phi that only feeds another.
// After:  the two are one variable, if neither is written while the other is live. The copy is then a store of what the
//         variable already holds, which RemoveDeadCode drops.
#ifndef TINCTURE_OPT_MERGE_VARIABLES_H_
#define TINCTURE_OPT_MERGE_VARIABLES_H_

#include "ir/module.h"

namespace tincture::opt {

void MergeVariables(ir::Module& module);

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_MERGE_VARIABLES_H_
