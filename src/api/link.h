// The first half of Link(), for the command's dumps. Not part of the public API.
#ifndef TINCTURE_API_LINK_H_
#define TINCTURE_API_LINK_H_

#include <cstdint>
#include <span>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture {

// The stages of the inputs as one module, before any pass. `diagnostics` says whether that failed, but not why.
ir::Module ReadLinked(std::span<const uint32_t> first, std::span<const uint32_t> second, const Options& options,
                      Diagnostics& diagnostics);

}  // namespace tincture

#endif  // TINCTURE_API_LINK_H_
