// The level of detail that Vulkan computes for a lookup, without anisotropy and without the sampler's bias and clamps.
#ifndef TINCTURE_POLYFILL_LEVEL_OF_DETAIL_H_
#define TINCTURE_POLYFILL_LEVEL_OF_DETAIL_H_

#include "ir/builder.h"

namespace tincture::polyfill {

// `size` is that of level 0, in floats. `direction` is the coordinates for a cube, and otherwise "none".
ir::ValueId LevelOfDetail(ir::Builder& b, ir::ValueId size, ir::ValueId dx, ir::ValueId dy, ir::ValueId direction);

}  // namespace tincture::polyfill

#endif  // TINCTURE_POLYFILL_LEVEL_OF_DETAIL_H_
