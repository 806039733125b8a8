// Removes the clutter that compilers leave in SPIR-V, for both writers.
#ifndef TINCTURE_OPT_OPTIMIZE_H_
#define TINCTURE_OPT_OPTIMIZE_H_

#include "ir/module.h"

namespace tincture::ir {

// Takes a module that verifies, and leaves one that verifies and computes the same.
void Tidy(Module& module);

}  // namespace tincture::ir

#endif  // TINCTURE_OPT_OPTIMIZE_H_
