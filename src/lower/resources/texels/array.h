// Texels that are kept in an array in a storage buffer, as those of texel buffers and of images in buffers are.
#ifndef TINCTURE_LOWER_RESOURCES_TEXELS_ARRAY_H_
#define TINCTURE_LOWER_RESOURCES_TEXELS_ARRAY_H_

#include "ir/builder.h"
#include "ir/module.h"

namespace tincture::lower {

// Makes the global of an image a storage buffer of this type, with the access that the image had.
void RetypeAsBuffer(ir::Module& module, ir::ValueId image, ir::TypeId type);
// Makes every barrier, fence and atomic that orders the memory of images order that of buffers too.
void OrderBuffersAsImages(ir::Module& module);

class TexelArray {
 public:
  static ir::TypeId TypeFor(ir::Types& types, ir::TexelFormat format);

  // `array` points into a global whose origin has the format.
  TexelArray(ir::Builder& builder, ir::ValueId array);

  // An index counts texels. A load gives the texel as it is stored, for polyfill::UnpackTexel.
  ir::ValueId Load(ir::ValueId index);
  void Store(ir::ValueId index, ir::ValueId texel);
  // For a format of one word.
  ir::ValueId Pointer(ir::ValueId index) { return b_.Index(array_, index); }

 private:
  struct Position {
    ir::ValueId pointer;
    ir::ValueId shift;  // In bits, for a texel that shares its word.
  };
  Position Locate(ir::ValueId index);

  ir::Builder& b_;
  ir::ValueId array_;
  ir::TexelFormat format_;
  uint32_t access_flags_;
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_RESOURCES_TEXELS_ARRAY_H_
