// The first step of every translation.
#ifndef TINCTURE_API_CHECK_OPTIONS_H_
#define TINCTURE_API_CHECK_OPTIONS_H_

#include "base/diagnostics.h"
#include "tincture/options.h"

namespace tincture {

// Reports the values that no module could make right. It also tells `diagnostics` which approximations are allowed, and
// to check each pass if TINCTURE_VERIFY_PASSES is in the environment.
void CheckOptions(const Options& options, Diagnostics& diagnostics);

}  // namespace tincture

#endif  // TINCTURE_API_CHECK_OPTIONS_H_
