// Implements ir/uniformity.h.
#include "ir/uniformity.h"

namespace tincture::ir {

Divergence MakeUniform(Module& module, const Options&, Diagnostics&) {
  return {module.MayHave(Effect::Derivative), module.MayHave(Effect::Subgroup)};
}

}  // namespace tincture::ir
