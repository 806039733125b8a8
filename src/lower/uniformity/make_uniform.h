// Makes a module pass WGSL's uniformity analysis.
#ifndef TINCTURE_LOWER_UNIFORMITY_MAKE_UNIFORM_H_
#define TINCTURE_LOWER_UNIFORMITY_MAKE_UNIFORM_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

// Before: the module is verified and optimised.
// After:  WGSL finds every barrier in uniform control flow, or there is an error. Where a derivative or a
//         subgroup operation may diverge, the module has Feature::kDivergentDerivatives or kDivergentSubgroups.
//
// That holds as long as the writer adds no jump, and no path through private memory, of its own. In particular it
// reads an Input that only the entry point's function loads straight from a parameter of its own, not from a
// private copy or a struct of inputs. It may drop a Local, or move a declaration, as it likes.
void MakeUniform(ir::Module& module, const Options& options, Diagnostics& diagnostics);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_UNIFORMITY_MAKE_UNIFORM_H_
