// Writes texture builtins. SPIR-V has the layer as one more coordinate, and gives four lanes for a depth.
#include "spirv/writer/emitter.h"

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

}  // namespace

// The arguments of a builtin, which are taken from the front.
struct Emitter::TextureOperands {
  ValueId Take() {
    const ValueId first = rest.front();
    rest = rest.subspan(1);
    return first;
  }

  std::span<const ValueId> rest;
  ValueId component;
  TypeId type;
  ir::Texture texture;
  uint32_t image = 0;
};

uint32_t Emitter::EmitTexture(const ir::Inst& inst) {
  TextureOperands operands;
  operands.rest = module_.Args(inst);
  if (IsInteger(ArgType(inst, 0))) operands.component = operands.Take();
  const ValueId handle = operands.Take();
  operands.type = module_.TypeOf(handle);
  operands.texture = module_.types[operands.type].texture;
  operands.image = Handle(handle);
  switch (inst.op) {
    case Op::TextureLoad:
    case Op::TextureStore: return EmitTexelAccess(inst, operands);
    case Op::TextureDimensions:
    case Op::TextureNumLayers: return EmitSizeQuery(inst, operands);
    case Op::TextureNumLevels:
    case Op::TextureNumSamples:
      Require(spv::Capability::ImageQuery);
      return Result(inst.op == Op::TextureNumLevels ? spv::Op::OpImageQueryLevels : spv::Op::OpImageQuerySamples,
                    ir::kU32, {operands.image});
    default: return EmitSample(inst, operands);
  }
}

uint32_t Emitter::Handle(ValueId value) { return Result(spv::Op::OpLoad, module_.TypeOf(value), {Id(value)}); }

uint32_t Emitter::Coordinates(TextureOperands& operands) {
  const ValueId position = operands.Take();
  if (!operands.texture.arrayed) return Id(position);
  const TypeId type = module_.TypeOf(position);
  const ValueId layer = operands.Take();
  return Result(spv::Op::OpCompositeConstruct, VectorOf(ScalarOf(type), Lanes(type) + 1),
                {Id(position), Convert(Id(layer), module_.TypeOf(layer), ScalarOf(type))});
}

uint32_t Emitter::EmitSample(const ir::Inst& inst, TextureOperands& operands) {
  const SampleForm form = FormOf(inst.op);
  const uint32_t sampler = Handle(operands.Take());
  const uint32_t combined_type = UniqueType(spv::Op::OpTypeSampledImage, {Type(operands.type)});
  const uint32_t combined = Result(spv::Op::OpSampledImage, combined_type, {operands.image, sampler});
  const uint32_t coordinates = Coordinates(operands);

  scratch_.clear();
  if (form.compares) scratch_.emplace_back(Id(operands.Take()));
  if (inst.op == Op::TextureGather) scratch_.emplace_back(U32(module_[operands.component].imm));
  const bool has_offset = operands.rest.size() > form.operand_count;
  const Mask mask = has_offset ? form.mask | Mask::ConstOffset : form.mask;
  if (mask != Mask::MaskNone) scratch_.emplace_back(mask);
  if (inst.op == Op::TextureSampleCompareLevel) scratch_.emplace_back(Zero(ir::kF32));
  for (uint32_t i = 0; i < form.operand_count; ++i) {
    // The level of a depth texture is an integer.
    const ValueId operand = operands.Take();
    const TypeId type = module_.TypeOf(operand);
    scratch_.emplace_back(Convert(Id(operand), type, WithScalar(type, ir::kF32)));
  }
  if (has_offset) scratch_.emplace_back(Id(operands.Take()));

  const TypeId type = form.compares ? inst.type : VectorOf(ScalarOf(inst.type), 4);
  const uint32_t id = Result(form.op, type, {combined, coordinates});
  for (const Word operand : scratch_) body_.Push(operand);
  return type == inst.type ? id : Result(spv::Op::OpCompositeExtract, inst.type, {id, 0});
}

uint32_t Emitter::EmitTexelAccess(const ir::Inst& inst, TextureOperands& operands) {
  const uint32_t coordinates = Coordinates(operands);
  if (inst.op == Op::TextureStore) {
    body_.Add(spv::Op::OpImageWrite, {operands.image, coordinates, Id(operands.Take())});
    return 0;
  }
  if (operands.texture.is_storage()) return Result(spv::Op::OpImageRead, inst.type, {operands.image, coordinates});
  const TypeId type = VectorOf(ScalarOf(inst.type), 4);
  const Mask mask = operands.texture.multisampled ? Mask::Sample : Mask::Lod;
  const uint32_t id = Result(spv::Op::OpImageFetch, type, {operands.image, coordinates, mask, Id(operands.Take())});
  return type == inst.type ? id : Result(spv::Op::OpCompositeExtract, inst.type, {id, 0});
}

uint32_t Emitter::EmitSizeQuery(const ir::Inst& inst, TextureOperands& operands) {
  static constexpr std::array<uint32_t, 4> kAxes = {1, 2, 3, 2};
  Require(spv::Capability::ImageQuery);
  const ir::Texture& texture = operands.texture;
  const uint32_t axes = kAxes[static_cast<size_t>(texture.dim)];
  const TypeId type = VectorOf(ir::kU32, texture.arrayed ? axes + 1 : axes);
  const uint32_t size = texture.multisampled || texture.is_storage()
                            ? Result(spv::Op::OpImageQuerySize, type, {operands.image})
                            : Result(spv::Op::OpImageQuerySizeLod, type,
                                     {operands.image, operands.rest.empty() ? U32(0) : Id(operands.Take())});
  if (inst.op == Op::TextureNumLayers) return Result(spv::Op::OpCompositeExtract, ir::kU32, {size, axes});
  return texture.arrayed ? Result(spv::Op::OpVectorShuffle, inst.type, {size, size, 0, 1}) : size;
}

}  // namespace tincture::spirv::writer
