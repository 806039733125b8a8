// Writes the WGSL builtins that stand for one image operation.
#ifndef TINCTURE_LOWER_RESOURCES_TEXTURE_CALL_H_
#define TINCTURE_LOWER_RESOURCES_TEXTURE_CALL_H_

#include "ir/builder.h"
#include "ir/image.h"

namespace tincture::lower {

// Whether it is a constant whose every lane is zero, of either sign.
bool IsZeroConstant(const ir::Module& module, ir::ValueId value);
// The coordinates of a texel access, with its offset added.
ir::ValueId OffsetCoordinates(ir::Builder& b, const ir::ImageOperands& operands);

// Calls a builtin with those of the arguments that are not "none".
ir::ValueId CallTexture(ir::Builder& b, ir::Op op, ir::TypeId result, ir::Values args);
// The same for the call that is all there is to `original`. Most often that has just these operands, and then it
// becomes the call, so that nothing is left for the optimiser.
ir::ValueId ReplaceByCall(ir::Builder& b, ir::ValueId original, ir::Op op, ir::TypeId result, ir::Values args);

// What WGSL reads from an image: f32 from a depth texture, else four components.
ir::TypeId TexelTypeOf(const ir::Module& module, ir::ValueId image);
// That as the type which the image operation has. A depth is widened to (depth, 0, 0, 1).
ir::ValueId TexelAs(ir::Builder& b, ir::ValueId texel, ir::TypeId type);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_RESOURCES_TEXTURE_CALL_H_
