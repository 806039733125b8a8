// Copies a function, for a pass that must change it for some of its callers only.
#ifndef TINCTURE_IR_CLONE_H_
#define TINCTURE_IR_CLONE_H_

#include "ir/builder.h"

namespace tincture::ir {

// The copy has its own parameters, variables and instructions, calls the same functions, and is not yet called.
FunctionId CloneFunction(Builder& builder, FunctionId function);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_CLONE_H_
