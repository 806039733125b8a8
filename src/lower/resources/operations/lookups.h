// Brings the operations that read a texture through a sampler to forms that WGSL has.
#ifndef TINCTURE_LOWER_RESOURCES_OPERATIONS_LOOKUPS_H_
#define TINCTURE_LOWER_RESOURCES_OPERATIONS_LOOKUPS_H_

#include "base/diagnostics.h"
#include "ir/builder.h"

namespace tincture::lower {

// For an ImageSample, ImageSampleLevel, ImageGather or ImageQueryLevel. It gives a value for TexelAs.
ir::ValueId LowerLookup(ir::Builder& b, ir::ValueId lookup, Diagnostics& diagnostics);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_RESOURCES_OPERATIONS_LOOKUPS_H_
