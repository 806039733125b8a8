// Instructions on textures, storage images, input attachments and texel buffers.
#ifndef TINCTURE_SPIRV_READER_IMAGES_IMAGES_H_
#define TINCTURE_SPIRV_READER_IMAGES_IMAGES_H_

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// An instruction of Group::Image. Returns its result, if it has one.
ValueId EmitImage(Reader& r, Instruction inst);

// For an atomic whose pointer is this OpImageTexelPointer: calls `emit` with a pointer to an atomic<i32> or
// atomic<u32> and gives its result, which has the type `result`. It refuses all but texel buffers.
ValueId WithTexelAtomic(Reader& r, Instruction texel_pointer, TypeId result, absl::FunctionRef<ValueId(ValueId)> emit);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_IMAGES_IMAGES_H_
