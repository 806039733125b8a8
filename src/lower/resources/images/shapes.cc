// Gives images the shapes that WGSL has.
// Before: an image may be 1D, a storage cube, or multisampled with layers.
// After:  a 1D image is 2D and one texel high, and a storage cube is a 2D array of faces. The rest are refused.
//
// WebGPU's 1D textures have no levels, layers, gradients or offsets, and no view of one is 2D. So that every shader
// that binds a texture agrees on its shape, whatever it does with it, none stays 1D. Only Options::compat_tint keeps
// those that can stay, as Google's Tint does.
#include <string_view>

#include "ir/image.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/resources/globals.h"
#include "lower/resources/operations/texture_call.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

using ir::Dim;
using ir::Op;
using ir::ValueId;

bool WorksIn1d(const ir::Module& module, const ir::Inst& inst) {
  if (inst.op == Op::TextureDimensions) return inst.arg_count == 1;
  if (Info(inst.op).signature != ir::Signature::Image) return false;
  const ir::ImageOperands operands = ImageOperandsOf(module, inst);
  if (!operands.sampler) return !operands.level || IsZeroConstant(module, operands.level);
  return inst.op == Op::ImageSample && !operands.bias && !operands.offset && !operands.min_level &&
         ComponentOf(module, operands.image) == ir::kF32 && !module.MayHave(ir::Feature::kComputeDerivatives);
}

// The variables, by Origin::variable, that some instruction needs to be 2D.
NumberMap FindNeedsOf2d(const ir::Module& module) {
  NumberMap needs;
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ir::ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      const ValueId image = ImageOf(module, module[value]);
      if (image && !WorksIn1d(module, module[value])) needs[module.GlobalOf(image).origin.variable] = 1;
    });
  }
  return needs;
}

ValueId AddY(ir::Builder& b, ValueId x, double y = 0) {
  if (!x) return {};
  return b.Construct(ir::VectorOf(b.TypeOf(x), 2), {x, b.Number(b.TypeOf(x), y)});
}

ValueId AccessInOneRow(ir::Builder& b, ValueId value) {
  ir::Module& module = b.module();
  const ir::Inst inst = module[value];
  if (inst.op == Op::TextureDimensions) {
    return b.Part(b.Emit(inst.op, ir::VectorOf(ir::kU32, 2), ir::CopyOf(module.Args(inst))), 0);
  }
  if (Info(inst.op).signature != ir::Signature::Image) return value;
  ir::ImageOperands operands = ImageOperandsOf(module, inst);
  // A projection would make any y but zero vary, and so change the level of detail.
  operands.coordinates = AddY(b, operands.coordinates, operands.sampler && !operands.divisor ? 0.5 : 0);
  for (ValueId* change : {&operands.dx, &operands.dy, &operands.offset}) *change = AddY(b, *change);
  SetImageOperands(module, value, operands);
  return value;
}

ValueId AccessPromoted(ir::Builder& b, ValueId value) {
  const ir::Module& module = b.module();
  const ValueId image = ImageOf(module, module[value]);
  if (!image) return value;
  const ir::Origin& origin = module.GlobalOf(image).origin;
  if (origin.was_1d) return AccessInOneRow(b, value);
  if (!origin.was_cube || module[value].op != Op::TextureNumLayers) return value;
  return b.Emit(Op::Div, {b.Emit(Op::TextureNumLayers, ir::kU32, {image}), b.U32(6)});
}

void Promote(ir::Module& module, ValueId image, Diagnostics& diagnostics) {
  ir::Texture texture = TextureOf(module, image);
  ir::Global& global = module.GlobalOf(image);
  global.origin.was_1d = texture.dim == Dim::k1d;
  global.origin.was_cube = texture.dim == Dim::kCube;
  texture.arrayed = HasLayer(texture);
  texture.dim = Dim::k2d;
  SetTexture(module, image, texture);
  if (!global.may_be_used) return;
  diagnostics.HostDuty(
      module[image].source,
      {QuotedVariable(module, image),
       global.origin.was_1d
           ? " is 1D, and WebGPU's 1D textures can do less than Vulkan's: bind it as 2D, one texel high"
           : " is a storage cube, which WGSL lacks: bind it as a 2D array of faces"});
}

}  // namespace

void PromoteImageShapes(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const ir::ValueList images =
      FindImages(module, [](const ir::Texture& texture) { return texture.dim == Dim::k1d || !IsWgslTexture(texture); });
  if (images.empty()) return;
  const NumberMap needs_2d = options.compat_tint ? FindNeedsOf2d(module) : NumberMap();
  for (const ValueId image : images) {
    const ir::Texture texture = TextureOf(module, image);
    const ir::Global& global = module.GlobalOf(image);
    if (!texture.multisampled) {
      const bool stays = options.compat_tint && IsWgslTexture(texture) && needs_2d.Find(global.origin.variable) == 0;
      if (!stays) Promote(module, image, diagnostics);
    } else if (global.may_be_used) {
      diagnostics.Unsupported(module[image].source, {"WebGPU has no multisampled array textures, and ",
                                                     QuotedVariable(module, image), " is one"});
    }
  }
  ir::Rewrite(module, AccessPromoted);
}

}  // namespace tincture::lower
