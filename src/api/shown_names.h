// Lets options name a constant or a resource as the WGSL shows it. That name is known only once the WGSL is written,
// and differs from the input's where that is missing, reserved, taken or no identifier.
#ifndef TINCTURE_API_SHOWN_NAMES_H_
#define TINCTURE_API_SHOWN_NAMES_H_

#include "absl/functional/function_ref.h"
#include "tincture/tincture.h"

namespace tincture {

// Gives `translate(options)`. If an option names nothing, it looks up keys in a trial translation, and tries again.
Result WithShownNames(const Options& options, absl::FunctionRef<Result(const Options&)> translate);

}  // namespace tincture

#endif  // TINCTURE_API_SHOWN_NAMES_H_
