// What the passes that rewrite image operations have in common.
#ifndef TINCTURE_LOWER_RESOURCES_OPERATIONS_TEXTURE_CALL_H_
#define TINCTURE_LOWER_RESOURCES_OPERATIONS_TEXTURE_CALL_H_

#include <array>

#include "absl/functional/function_ref.h"
#include "ir/builder.h"
#include "ir/image.h"

namespace tincture::lower {

// Whether it is a constant whose every lane is zero, of either sign.
bool IsZeroConstant(const ir::Module& module, ir::ValueId value);
// The coordinates of a texel access, with its offset added.
ir::ValueId OffsetCoordinates(ir::Builder& b, const ir::ImageOperands& operands);

// Emits an ImageSample or ImageQueryLevel anew, with gradients in place of its derivatives. `differences` gives the
// changes of a value along x and y.
using Differences = absl::FunctionRef<std::array<ir::ValueId, 2>(ir::ValueId)>;
ir::ValueId EmitWithGradients(ir::Builder& b, ir::ValueId lookup, Differences differences);

// Calls a builtin with those of the arguments that are not "none".
ir::ValueId CallTexture(ir::Builder& b, ir::Op op, ir::TypeId result, ir::Values args);

// What WGSL reads from an image: f32 from a depth texture, else four components.
ir::TypeId TexelTypeOf(const ir::Module& module, ir::ValueId image);
// That as the type which the image operation has. A depth is widened to (depth, 0, 0, 1).
ir::ValueId TexelAs(ir::Builder& b, ir::ValueId texel, ir::TypeId type);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_RESOURCES_OPERATIONS_TEXTURE_CALL_H_
