// Makes each input attachment, which WebGPU lacks, a texture that is read at the fragment's pixel.
// Before: an image may have Dim::kSubpass, and its coordinates are relative to that pixel.
// After:  it is 2D.
#include "ir/entry_edits.h"
#include "ir/image.h"
#include "ir/rewrite.h"
#include "lower/resources/globals.h"
#include "lower/resources/operations/texture_call.h"
#include "lower/resources/passes.h"

namespace tincture::lower {

void LowerInputAttachments(ir::Module& module) {
  const ir::ValueList attachments =
      FindImages(module, [](const ir::Texture& texture) { return texture.dim == ir::Dim::kSubpass; });
  if (attachments.empty()) return;
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    if (module[value].op != ir::Op::ImageLoad) return value;
    ir::ImageOperands operands = ImageOperandsOf(module, module[value]);
    if (TextureOf(module, operands.image).dim != ir::Dim::kSubpass) return value;
    const ir::ValueId position = b.Load(BuiltinInput(b, ir::Builtin::kPosition));
    operands.offset = b.Convert(OffsetCoordinates(b, operands), ir::kI32);
    operands.coordinates = b.Convert(b.Slice(position, 0, 2), ir::kI32);
    SetImageOperands(module, value, operands);
    return value;
  });
  for (const ir::ValueId attachment : attachments) {
    ir::Texture texture = TextureOf(module, attachment);
    texture.dim = ir::Dim::k2d;
    SetTexture(module, attachment, texture);
  }
}

}  // namespace tincture::lower
