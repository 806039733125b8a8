// Implements ir/tidy.h.
#include "ir/tidy.h"

namespace tincture::ir {

void Tidy(Module& /*module*/) {}

}  // namespace tincture::ir
