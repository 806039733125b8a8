// Turns SPIR-V's image operations into WGSL's texture builtins. lower/resources/lookups.h has those with a sampler.
// Before: images and samplers have WGSL's types, but for those that were refused.
// After:  no operation on such an image has Signature::Image, and nothing asks whether texels are resident.
#include "ir/image.h"
#include "ir/rewrite.h"
#include "lower/resources/globals.h"
#include "lower/resources/lookups.h"
#include "lower/resources/passes.h"
#include "lower/resources/texture_call.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::ValueId;

ValueId LowerTexelAccess(ir::Builder& b, ValueId value) {
  const ir::Module& module = b.module();
  const ir::ImageOperands operands = ImageOperandsOf(module, module[value]);
  const ValueId image = operands.image;
  const ValueId coordinates = OffsetCoordinates(b, operands);
  if (module[value].op == Op::ImageStore) {
    const ValueId texel = b.Convert(operands.texel, ComponentOf(module, image));
    return ReplaceByCall(b, value, Op::TextureStore, {}, {image, coordinates, operands.layer, texel});
  }
  ValueId last = operands.sample ? operands.sample : operands.level;
  if (!last && !TextureOf(module, image).is_storage()) last = b.I32(0);
  return ReplaceByCall(b, value, Op::TextureLoad, TexelTypeOf(module, image),
                       {image, coordinates, operands.layer, last});
}

ValueId LowerImageOperation(ir::Builder& b, ValueId value, Diagnostics& diagnostics) {
  ir::Module& module = b.module();
  const ir::Inst inst = module[value];
  if (inst.op == Op::TexelsResident) {
    diagnostics.Approximate(Approximation::kSparse, inst.source,
                            {"WebGPU has no sparse textures, whose residency this shader tests"});
    return b.Bool(true);
  }
  if (inst.op == Op::TexelPointer || !IsWgslTexture(TextureOf(module, module.Arg(inst, 0)))) return value;
  const ValueId texel = IsLookup(inst.op) ? LowerLookup(b, value, diagnostics) : LowerTexelAccess(b, value);
  const ValueId result = TexelAs(b, texel, inst.type);
  if (module[result].block && !module[result].name) module[result].name = inst.name;
  return result;
}

}  // namespace

void LowerImageOperations(ir::Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(Op::ImageSample, Op::ImageSampleLevel, Op::ImageGather, Op::ImageQueryLevel, Op::ImageLoad,
                      Op::ImageStore, Op::TexelsResident)) {
    return;
  }
  ir::Rewrite(module, [&](ir::Builder& b, ValueId value) {
    const Op op = module[value].op;
    const bool is_lowered = Info(op).signature == ir::Signature::Image || op == Op::TexelsResident;
    return is_lowered ? LowerImageOperation(b, value, diagnostics) : value;
  });
}

}  // namespace tincture::lower
