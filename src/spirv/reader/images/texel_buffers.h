// A texel buffer is a storage buffer in WGSL, over the same bytes, and the shader converts its format.
// `buffer` is the global, and `index` counts texels.
#ifndef TINCTURE_SPIRV_READER_IMAGES_TEXEL_BUFFERS_H_
#define TINCTURE_SPIRV_READER_IMAGES_TEXEL_BUFFERS_H_

#include "spirv/reader/reader.h"

namespace tincture::spirv {

TypeId TexelBufferType(Reader& r, const Handle& image);
// A texel is four lanes of the image's component.
ValueId LoadBufferTexel(Reader& r, const Handle& image, ValueId buffer, ValueId index);
void StoreBufferTexel(Reader& r, const Handle& image, ValueId buffer, ValueId index, ValueId texel);
// A u32. It counts whole words, so texels of one or two bytes are rounded up.
ValueId CountBufferTexels(Reader& r, const Handle& image, ValueId buffer);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_IMAGES_TEXEL_BUFFERS_H_
