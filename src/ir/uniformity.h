// Makes a module pass WGSL's uniformity analysis.
#ifndef TINCTURE_IR_UNIFORMITY_H_
#define TINCTURE_IR_UNIFORMITY_H_

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::ir {

// Which of WGSL's diagnostics may fire, so that the writer turns them off.
struct Divergence {
  bool derivatives = false;  // derivative_uniformity
  bool subgroups = false;    // subgroup_uniformity
};

// Before: the module is verified and tidied.
// After:  WGSL finds every barrier in uniform control flow, or there is an error.
//
// That holds as long as the writer adds no jump, and no path through private memory, of its own. In particular it
// reads an Input that only the entry point's function loads straight from a parameter of its own, not from a
// private copy or a struct of inputs. It may drop a Local, or move a declaration, as it likes.
Divergence MakeUniform(Module& module, const Options& options, Diagnostics& diagnostics);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_UNIFORMITY_H_
