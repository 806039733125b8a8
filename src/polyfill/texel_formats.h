// Converts texels to and from the bytes of their format, by Vulkan's rules.
#ifndef TINCTURE_POLYFILL_TEXEL_FORMATS_H_
#define TINCTURE_POLYFILL_TEXEL_FORMATS_H_

#include "ir/builder.h"

namespace tincture::polyfill {

// Channels of 32 bits are held as they are. Any other format is held as packed words: a vec2<u32> for 8 bytes, else a
// u32, of which a texel of one or two bytes is the low part.
ir::TypeId StoredTexelType(ir::TexelFormat format);

// Gives four lanes of the format's component, with 0, 0, 1 for missing channels. It ignores the bits above the texel.
ir::ValueId UnpackTexel(ir::Builder& b, ir::TexelFormat format, ir::ValueId stored);
// Takes four lanes, of either sign for integers. It leaves garbage in the bits above the texel.
ir::ValueId PackTexel(ir::Builder& b, ir::TexelFormat format, ir::ValueId texel);

}  // namespace tincture::polyfill

#endif  // TINCTURE_POLYFILL_TEXEL_FORMATS_H_
