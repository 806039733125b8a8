// What the passes for WebGPU's compatibility mode share.
#ifndef TINCTURE_LOWER_TARGET_COMPAT_MODE_H_
#define TINCTURE_LOWER_TARGET_COMPAT_MODE_H_

#include <string_view>

#include "base/device.h"
#include "tincture/options.h"

namespace tincture::lower {

inline bool IsForCompatibility(const Options& options) {
  return options.target && Device(options.target).is_compatibility();
}

// Ends a message.
inline constexpr std::string_view kNeedsCore = " needs the feature core-features-and-limits, and the target lacks it";

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_TARGET_COMPAT_MODE_H_
