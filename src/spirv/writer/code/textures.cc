// Writes texture builtins. SPIR-V has the layer as one more coordinate, and gives four lanes for a depth.
#include "absl/container/inlined_vector.h"
#include "ir/image.h"
#include "spirv/writer/code/operations.h"

namespace tincture::spirv::writer {
namespace {

using ir::Op;
using ir::TypeId;
using ir::ValueId;
using Mask = spv::ImageOperandsMask;

struct SampleForm {
  spv::Op op;
  Mask mask = Mask::MaskNone;
  uint32_t operand_count = 0;  // How many of WGSL's arguments follow the mask, before any offset.
  bool compares = false;
};

SampleForm FormOf(Op op) {
  switch (op) {
    case Op::TextureSampleBias: return {spv::Op::OpImageSampleImplicitLod, Mask::Bias, 1};
    case Op::TextureSampleLevel: return {spv::Op::OpImageSampleExplicitLod, Mask::Lod, 1};
    case Op::TextureSampleGrad: return {spv::Op::OpImageSampleExplicitLod, Mask::Grad, 2};
    case Op::TextureSampleCompare: return {spv::Op::OpImageSampleDrefImplicitLod, Mask::MaskNone, 0, true};
    case Op::TextureSampleCompareLevel: return {spv::Op::OpImageSampleDrefExplicitLod, Mask::Lod, 0, true};
    case Op::TextureGather: return {spv::Op::OpImageGather};
    case Op::TextureGatherCompare: return {spv::Op::OpImageDrefGather, Mask::MaskNone, 0, true};
    default: return {spv::Op::OpImageSampleImplicitLod};
  }
}

// The arguments of a builtin, which are taken from the front.
struct TextureOperands {
  ValueId Take() {
    const ValueId first = rest.front();
    rest = rest.subspan(1);
    return first;
  }

  std::span<const ValueId> rest;
  ValueId component;
  ir::Texture texture;
  ValueId image;
};

uint32_t Coordinates(Code& code, TextureOperands& operands) {
  const ValueId position = operands.Take();
  if (!operands.texture.arrayed) return code.Id(position);
  const TypeId type = code.module.TypeOf(position);
  const ValueId layer = operands.Take();
  return code.Result(spv::Op::OpCompositeConstruct, VectorOf(ScalarOf(type), Lanes(type) + 1),
                     {code.Id(position), code.Convert(code.Id(layer), code.module.TypeOf(layer), ScalarOf(type))});
}

uint32_t EmitSample(Code& code, Memory& memory, const ir::Inst& inst, TextureOperands& operands) {
  const SampleForm form = FormOf(inst.op);
  const uint32_t combined = memory.SampledImage(operands.image, operands.Take());
  const uint32_t coordinates = Coordinates(code, operands);

  absl::InlinedVector<Word, 8> extras;
  if (form.compares) extras.emplace_back(code.Id(operands.Take()));
  if (inst.op == Op::TextureGather) extras.emplace_back(code.U32(code.module[operands.component].imm));
  const bool has_offset = operands.rest.size() > form.operand_count;
  const Mask mask = has_offset ? form.mask | Mask::ConstOffset : form.mask;
  if (mask != Mask::MaskNone) extras.emplace_back(mask);
  if (inst.op == Op::TextureSampleCompareLevel) extras.emplace_back(code.declarations.Zero(ir::kF32));
  for (uint32_t i = 0; i < form.operand_count; ++i) {
    // The level of a depth texture is an integer.
    const ValueId operand = operands.Take();
    const TypeId type = code.module.TypeOf(operand);
    extras.emplace_back(code.Convert(code.Id(operand), type, WithScalar(type, ir::kF32)));
  }
  if (has_offset) extras.emplace_back(code.Id(operands.Take()));

  const TypeId type = form.compares ? inst.type : VectorOf(ScalarOf(inst.type), 4);
  const uint32_t id = code.Result(form.op, type, {combined, coordinates});
  for (const Word operand : extras) code.Push(operand);
  return type == inst.type ? id : code.Result(spv::Op::OpCompositeExtract, inst.type, {id, 0});
}

uint32_t EmitTexelAccess(Code& code, Memory& memory, const ir::Inst& inst, TextureOperands& operands) {
  const uint32_t image = memory.Image(operands.image);
  const uint32_t coordinates = Coordinates(code, operands);
  if (operands.texture.format == ir::TexelFormat::bgra8unorm) {
    code.out.Require(inst.op == Op::TextureStore ? spv::Capability::StorageImageWriteWithoutFormat
                                                 : spv::Capability::StorageImageReadWithoutFormat);
  }
  if (inst.op == Op::TextureStore) {
    code.Add(spv::Op::OpImageWrite, {image, coordinates, code.Id(operands.Take())});
    return 0;
  }
  if (operands.texture.is_storage()) return code.Result(spv::Op::OpImageRead, inst.type, {image, coordinates});
  const TypeId type = VectorOf(ScalarOf(inst.type), 4);
  const Mask mask = operands.texture.multisampled ? Mask::Sample : Mask::Lod;
  const uint32_t id = code.Result(spv::Op::OpImageFetch, type, {image, coordinates, mask, code.Id(operands.Take())});
  return type == inst.type ? id : code.Result(spv::Op::OpCompositeExtract, inst.type, {id, 0});
}

uint32_t EmitSizeQuery(Code& code, Memory& memory, const ir::Inst& inst, TextureOperands& operands) {
  code.out.Require(spv::Capability::ImageQuery);
  const ir::Texture& texture = operands.texture;
  const uint32_t axes = AxisCount(texture);
  const TypeId type = VectorOf(ir::kU32, texture.arrayed ? axes + 1 : axes);
  const uint32_t size = code.Result(HasLevels(texture) ? spv::Op::OpImageQuerySizeLod : spv::Op::OpImageQuerySize, type,
                                    {memory.Image(operands.image)});
  if (HasLevels(texture)) code.Push(operands.rest.empty() ? code.U32(0) : code.Id(operands.Take()));
  if (!texture.arrayed) return size;
  if (IsVector(inst.type)) return code.Result(spv::Op::OpVectorShuffle, inst.type, {size, size, 0, 1});
  return code.Result(spv::Op::OpCompositeExtract, ir::kU32, {size, inst.op == Op::TextureNumLayers ? axes : 0});
}

}  // namespace

uint32_t EmitTexture(Code& code, Memory& memory, const ir::Inst& inst) {
  TextureOperands operands;
  operands.rest = code.module.Args(inst);
  if (IsInteger(code.ArgType(inst, 0))) operands.component = operands.Take();
  operands.image = operands.Take();
  operands.texture = code.module.types[code.module.TypeOf(operands.image)].texture;
  switch (inst.op) {
    case Op::TextureLoad:
    case Op::TextureStore: return EmitTexelAccess(code, memory, inst, operands);
    case Op::TextureDimensions:
    case Op::TextureNumLayers: return EmitSizeQuery(code, memory, inst, operands);
    case Op::TextureNumLevels:
    case Op::TextureNumSamples:
      code.out.Require(spv::Capability::ImageQuery);
      return code.Result(inst.op == Op::TextureNumLevels ? spv::Op::OpImageQueryLevels : spv::Op::OpImageQuerySamples,
                         ir::kU32, {memory.Image(operands.image)});
    default: return EmitSample(code, memory, inst, operands);
  }
}

}  // namespace tincture::spirv::writer
