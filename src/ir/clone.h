// Copies code, for a pass that must change it for some of its users only.
#ifndef TINCTURE_IR_CLONE_H_
#define TINCTURE_IR_CLONE_H_

#include "absl/functional/function_ref.h"
#include "ir/builder.h"

namespace tincture::ir {

// The copy has its own parameters, variables and instructions, calls the same functions, and is not yet called.
FunctionId CloneFunction(Builder& builder, FunctionId function);

// Makes blocks like those of an If, Loop or Switch, with the same cases, and gives the first. `fill` is handed each
// original, and emits what its copy holds.
BlockId CloneBlocks(Builder& builder, BlockId first, absl::FunctionRef<void(BlockId)> fill);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_CLONE_H_
