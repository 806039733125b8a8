// Before: the module verifies.
// After:  it has no unused value, no call without effect, no store to a variable that is dead, no store of what a
//         variable already holds, and no empty branch. Function::locals, Function::callees and Global::may_be_used are
//         up to date. A flag that is copied from a condition is a constant where opt/flags.h finds its value.
#ifndef TINCTURE_OPT_DEAD_CODE_H_
#define TINCTURE_OPT_DEAD_CODE_H_

#include "ir/module.h"

namespace tincture::opt {

void RemoveDeadCode(ir::Module& module);

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_DEAD_CODE_H_
