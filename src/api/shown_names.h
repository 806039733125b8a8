// Lets options name a constant or a resource as the WGSL shows it. That name is known only once the WGSL is written,
// and differs from the input's where that is missing, reserved, taken or no identifier.
#ifndef TINCTURE_API_SHOWN_NAMES_H_
#define TINCTURE_API_SHOWN_NAMES_H_

#include "absl/functional/function_ref.h"
#include "tincture/tincture.h"

namespace tincture {

// Gives `translate(options)`. If an option names nothing, it looks the name up in the reflection, and translates again.
// A trial supplies that reflection if the first result has none that shows the names. Looking first would cost a
// translation for options that use the input's names, as most do.
Result WithShownNames(const Options& options, absl::FunctionRef<Result(const Options&)> translate);

}  // namespace tincture

#endif  // TINCTURE_API_SHOWN_NAMES_H_
