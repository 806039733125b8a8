// Turns SPIR-V's image operations into WGSL's texture builtins. lower/resources/operations/lookups.h has those with a
// sampler. Before: images and samplers have WGSL's types, but for those that were refused. After:  no operation on such
// an image has Signature::Image, and nothing asks whether texels are resident.
#include "ir/image.h"
#include "ir/rewrite.h"
#include "lower/resources/globals.h"
#include "lower/resources/operations/lookups.h"
#include "lower/resources/operations/texture_call.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::ValueId;

bool IsLowered(Op op) { return Info(op).signature == ir::Signature::Image || op == Op::TexelsResident; }

// The builtin that takes just the operands of this operation and gives its result, or None. Most have one.
Op SameBuiltin(const ir::Module& module, const ir::Inst& inst) {
  if (inst.op == Op::TexelsResident) return Op::None;
  const ir::ImageOperands in = ImageOperandsOf(module, inst);
  const ir::Texture texture = TextureOf(module, in.image);
  const ir::TypeId texel = in.texel ? module.TypeOf(in.texel) : inst.type;
  if (!IsWgslTexture(texture) || texel != TexelTypeOf(module, in.image)) return Op::None;
  if (in.divisor || in.min_level || in.offset || module.TypeOf(in.layer) == ir::kF32) return Op::None;
  if (inst.op == Op::ImageStore) return Op::TextureStore;
  if (inst.op == Op::ImageLoad) return in.level || in.sample || texture.is_storage() ? Op::TextureLoad : Op::None;
  if (in.reference) return inst.op == Op::ImageSample && !in.bias ? Op::TextureSampleCompare : Op::None;
  if (ComponentOf(module, in.image) != ir::kF32) return Op::None;
  if (inst.op == Op::ImageSampleLevel) return in.level ? Op::TextureSampleLevel : Op::TextureSampleGrad;
  if (inst.op != Op::ImageSample) return Op::None;
  if (!in.bias) return Op::TextureSample;
  return IsZeroConstant(module, in.bias) ? Op::None : Op::TextureSampleBias;
}

// Returns whether that was all there was to do. It adds no instruction, so the optimiser need not run again: without
// it, translations run about 2% more machine instructions.
bool RenameToBuiltins(ir::Module& module) {
  bool is_done = true;
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ir::ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      ir::Inst& inst = module[value];
      if (!IsLowered(inst.op)) return;
      const Op builtin = SameBuiltin(module, inst);
      is_done &= builtin != Op::None;
      if (builtin == Op::None) return;
      inst.op = builtin;
      inst.imm = 0;
      module.contents.Add(builtin);
    });
  }
  return is_done;
}

ValueId LowerTexelAccess(ir::Builder& b, ValueId value) {
  const ir::Module& module = b.module();
  const ir::ImageOperands operands = ImageOperandsOf(module, module[value]);
  const ValueId image = operands.image;
  const ValueId coordinates = OffsetCoordinates(b, operands);
  if (module[value].op == Op::ImageStore) {
    const ValueId texel = b.Convert(operands.texel, ComponentOf(module, image));
    return CallTexture(b, Op::TextureStore, {}, {image, coordinates, operands.layer, texel});
  }
  ValueId last = operands.sample ? operands.sample : operands.level;
  if (!last && !TextureOf(module, image).is_storage()) last = b.I32(0);
  return CallTexture(b, Op::TextureLoad, TexelTypeOf(module, image), {image, coordinates, operands.layer, last});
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
  if (RenameToBuiltins(module)) return;
  ir::Rewrite(module, [&](ir::Builder& b, ValueId value) {
    return IsLowered(module[value].op) ? LowerImageOperation(b, value, diagnostics) : value;
  });
}

}  // namespace tincture::lower
