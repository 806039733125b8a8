// Makes each texel buffer, which WGSL lacks, a storage buffer over the same bytes.
// Before: an image may have Dim::kBuffer, and then its origin has a format.
// After:  it is an array of stored texels, which the shader converts.
#include "ir/image.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/resources/globals.h"
#include "lower/resources/operations/texture_call.h"
#include "lower/resources/passes.h"
#include "lower/resources/texels/array.h"
#include "polyfill/texel_formats.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::ValueId;

ValueId CountTexels(ir::Builder& b, ValueId buffer) {
  const uint32_t bytes = Info(b.module().GlobalOf(buffer).origin.texel_format).bytes;
  if (bytes >= 4) return b.Emit(Op::ArrayLength, ir::kU32, {buffer});
  b.module().contents.Add(ir::Feature::kNarrowArrayLength);
  return b.Emit(Op::Mul, {b.Emit(Op::ArrayLength, ir::kU32, {buffer}, ir::kCountsPartsOfWords), b.U32(4 / bytes)});
}

ValueId AccessTexelBuffer(ir::Builder& b, ValueId value) {
  const ir::Module& module = b.module();
  const ir::Inst inst = module[value];
  const ValueId buffer = ImageOf(module, inst);
  if (!buffer || module.GlobalOf(buffer).origin.role != ir::Role::kTexelBuffer) return value;
  if (inst.op == Op::TextureDimensions) return CountTexels(b, buffer);
  const ir::ImageOperands operands = ImageOperandsOf(module, inst);
  const ValueId index = OffsetCoordinates(b, operands);
  TexelArray texels(b, buffer);
  if (inst.op == Op::TexelPointer) return texels.Pointer(index);
  if (inst.op == Op::ImageStore) {
    texels.Store(index, operands.texel);
    return {};
  }
  const ValueId texel = polyfill::UnpackTexel(b, module.GlobalOf(buffer).origin.texel_format, texels.Load(index));
  return b.Convert(texel, ScalarOf(inst.type));
}

}  // namespace

void LowerTexelBuffers(ir::Module& module, Diagnostics& diagnostics) {
  const ir::ValueList buffers =
      FindImages(module, [](const ir::Texture& texture) { return texture.dim == ir::Dim::kBuffer; });
  if (buffers.empty()) return;
  for (const ValueId buffer : buffers) {
    const ir::Global& global = module.GlobalOf(buffer);
    RetypeAsBuffer(module, buffer, TexelArray::TypeFor(module.types, global.origin.texel_format));
    if (!global.may_be_used) continue;
    diagnostics.HostDuty(module[buffer].source, {QuotedVariable(module, buffer),
                                                 " is a texel buffer, which WGSL lacks: bind it as a storage buffer"});
  }
  OrderBuffersAsImages(module);
  ir::Rewrite(module, AccessTexelBuffer);
}

}  // namespace tincture::lower
