// Keeps killed invocations out of loops and subgroup operations.
//
// WebGPU's discard only demotes: the invocation runs on as a helper, whose writes are dropped. That cannot be told from
// a kill, unless the helper comes to a loop that the kill kept it out of, which may never end, or to a subgroup
// operation, which would count it. Only there does it return, since a return makes later derivatives non-uniform.
//
// Before: such a hazard may follow a Discard that has kKills.
// After:  where one may, the function returns first, and so do its callers as far as they must.
#ifndef TINCTURE_LOWER_CONTROL_KILLS_H_
#define TINCTURE_LOWER_CONTROL_KILLS_H_

#include "ir/module.h"

namespace tincture::lower {

void UnwindKills(ir::Module& module);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_CONTROL_KILLS_H_
