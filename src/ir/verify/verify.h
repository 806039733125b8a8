// The type checker. The reader leaves the types of operands to it, so it runs on every module, in every build.
//
// It takes whatever the builder can make, "none" ids included. In a module that passes, all that entry points reach
// keeps the rules of ir/module.h, ir/interface.h and ir/ops.def, and has no two resources on one final slot.
// The limits of an output (see lower/limits/passes.h), uniformity and constant expressions are left to the passes.
// It recurses as deep as blocks and types nest.
#ifndef TINCTURE_IR_VERIFY_VERIFY_H_
#define TINCTURE_IR_VERIFY_VERIFY_H_

#include <cstddef>
#include <string_view>

#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture::ir {

inline constexpr size_t kMaxParams = 255;

// Reports why if it returns false.
bool Verify(const Module& module, Diagnostics& diagnostics);

// Only where the translator checks itself: a step that broke the IR is an internal error.
void VerifyAfter(std::string_view step, const Module& module, Diagnostics& diagnostics);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_VERIFY_VERIFY_H_
