// Before: an entry point may only copy its inputs and outputs around one call, as HLSL compilers make it.
// After:  the callee's body stands in the place of that call. The copies are temporaries, which Simplify dissolves.
#ifndef TINCTURE_OPT_ENTRY_WRAPPER_H_
#define TINCTURE_OPT_ENTRY_WRAPPER_H_

#include "ir/module.h"

namespace tincture::opt {

void InlineWrappedEntryPoints(ir::Module& module);

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_ENTRY_WRAPPER_H_
