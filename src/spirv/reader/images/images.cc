// Implements spirv/reader/images/images.h.
#include "spirv/reader/images/images.h"

#include <optional>

namespace tincture::spirv {

using ir::kF32;
using ir::kI32;
using ir::kU32;
using ir::VectorOf;

ValueId Images::Select(ValueId global, ValueId index) { return global && index ? r.b.Index(global, index) : global; }

Images::Image Images::UseImage(ResourceRef resource, uint32_t operand_mask) {
  std::optional<bool> is_signed;
  if ((operand_mask & (SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask)) != 0) {
    is_signed = (operand_mask & SpvImageOperandsSignExtendMask) != 0;
  }
  const ValueId global = resources_.Handle(resource.variable, is_signed);
  if (!global) return {};
  const ValueId handle = Select(global, resource.index);
  const ir::Type& type = r.module.types[r.b.TypeOf(handle)];
  if (type.kind != ir::TypeKind::kTexture) return {r.errors.Invalid({"a sampler is used as an image"}), {}, {}};
  // With a format, Vulkan leaves an access of the other sign undefined.
  if (is_signed && type.element == (*is_signed ? kU32 : kI32) && !type.texture.is_storage()) {
    r.errors.Unsupported({"textures that are both signed and unsigned, like ", r.binary.Quote(resource.variable)});
  }
  constexpr uint32_t kCoherent =
      SpvImageOperandsMakeTexelAvailableMask | SpvImageOperandsMakeTexelVisibleMask | SpvImageOperandsVolatileTexelMask;
  r.module.GlobalOf(global).coherent |= (operand_mask & kCoherent) != 0;
  r.module.GlobalOf(global).is_volatile |= (operand_mask & SpvImageOperandsVolatileTexelMask) != 0;
  return {handle, type.texture, type.element};
}

// Finds the image and the sampler.
Images::Image Images::BeginLookup(Instruction inst, uint32_t operand_mask, ir::ImageOperands& operands) {
  const auto [texture, sampler] = memory_.HandlesOf(inst[3]);
  const Image image = UseImage(texture, operand_mask);
  const bool is_combined = sampler.variable == texture.variable && sampler.index == texture.index;
  operands.image = image.handle;
  operands.sampler = is_combined ? image.handle : Select(resources_.Handle(sampler.variable), sampler.index);
  if (!operands.image || !operands.sampler) return {};
  const ir::Type& lender = r.module.types[r.b.TypeOf(operands.sampler)];
  if (!HasLevels(image.texture) || (lender.kind != ir::TypeKind::kSampler && !lender.texture.combined)) {
    return {r.errors.Invalid({r.binary.Quote(texture.variable), " cannot be sampled, or has no sampler"}), {}, {}};
  }
  return image;
}

void Images::ReadLookupOperands(Instruction inst, const Image& image, LookupForm form, const OperandIds& ids,
                                ir::ImageOperands& operands) {
  const uint32_t axes = CoordinateCount(image.texture);
  const ValueId given = FloatOperand(r, inst[4]);
  operands.coordinates = LanesOf(r, given, 0, axes);
  if (form.compares) operands.reference = FloatOperand(r, inst[5]);
  if (form.projects) operands.divisor = LanesOf(r, given, axes, 1);
  if (image.texture.arrayed) operands.layer = LanesOf(r, given, axes, 1);
  operands.bias = FloatOperand(r, ids.bias);
  operands.level = FloatOperand(r, ids.level);
  operands.dx = LanesOf(r, FloatOperand(r, ids.dx), 0, axes);
  operands.dy = LanesOf(r, FloatOperand(r, ids.dy), 0, axes);
  operands.min_level = FloatOperand(r, ids.min_level);
  operands.offset = LanesOf(r, ExtendedOperand(r, ids.offset, kI32), 0, axes);
}

ValueId Images::EmitSample(Instruction inst, LookupForm form) {
  const OperandIds ids = ReadOperandIds(r, inst, form.compares ? 6 : 5);
  ir::ImageOperands operands;
  const Image image = BeginLookup(inst, ids.mask, operands);
  if (!image.handle) return {};
  ReadLookupOperands(inst, image, form, ids, operands);
  return EmitImage(r.b, operands.level || operands.dx ? Op::ImageSampleLevel : Op::ImageSample,
                   form.compares ? kF32 : VectorOf(image.component, 4), operands);
}

ValueId Images::EmitGather(Instruction inst, bool compares) {
  const OperandIds ids = ReadOperandIds(r, inst, 6);
  ir::ImageOperands operands;
  const Image image = BeginLookup(inst, ids.mask, operands);
  if (!image.handle) return {};
  ReadLookupOperands(inst, image, {.compares = compares}, ids, operands);
  if (!compares) {
    const uint32_t component = r.constants.RequireInteger(inst[5], "the component of a gather").value_or(4);
    if (component > 3) return r.errors.Invalid({"the component of a gather must be a constant from 0 to 3"});
    operands.component = r.b.U32(component);
  }
  operands.offsets = FourOffsets(r, ids.offsets);
  return EmitImage(r.b, Op::ImageGather, VectorOf(image.component, 4), operands);
}

ValueId Images::EmitLevelQuery(Instruction inst) {
  ir::ImageOperands operands;
  const Image image = BeginLookup(inst, 0, operands);
  if (!image.handle) return {};
  operands.coordinates = LanesOf(r, FloatOperand(r, inst[4]), 0, CoordinateCount(image.texture));
  return EmitImage(r.b, Op::ImageQueryLevel, VectorOf(kF32, 2), operands);
}

ir::ImageOperands Images::ReadTexel(const Image& image, uint32_t coordinate, const OperandIds& ids) {
  const ir::Texture& texture = image.texture;
  const uint32_t axes = CoordinateCount(texture);
  ValueId given = IntegerOperand(r, coordinate);
  // The operations take coordinates of either sign.
  if (r.module[given].op == Op::Convert && ir::IsInteger32(r.b.TypeOf(r.module[given].first()))) {
    given = r.module[given].first();
  }
  ir::ImageOperands operands;
  operands.image = image.handle;
  operands.coordinates = LanesOf(r, given, 0, axes);
  if (HasLayer(texture)) operands.layer = LanesOf(r, given, axes, 1);
  operands.offset = LanesOf(r, ExtendedOperand(r, ids.offset, kI32), 0, axes);
  if (texture.multisampled) {
    operands.sample = IntegerOperand(r, ids.sample);
  } else if (HasLevels(texture)) {
    operands.level = IntegerOperand(r, ids.level);
  } else if (ids.level != 0 && r.constants.KnownInteger(ids.level) != 0) {
    r.errors.Unsupported({"mip levels in storage images"}, {"bind a view of the level instead"});
  }
  return operands;
}

ValueId Images::EmitLoad(Instruction inst) {
  const OperandIds ids = ReadOperandIds(r, inst, 5);
  const Image image = UseImage(memory_.HandlesOf(inst[3]).texture, ids.mask);
  if (!image.handle) return {};
  return EmitImage(r.b, Op::ImageLoad, VectorOf(image.component, 4), ReadTexel(image, inst[4], ids));
}

void Images::EmitStore(Instruction inst) {
  const OperandIds ids = ReadOperandIds(r, inst, 4);
  const ResourceRef resource = memory_.HandlesOf(inst[1]).texture;
  const Image image = UseImage(resource, ids.mask);
  if (!image.handle) return;
  if (!image.texture.is_storage()) {
    r.errors.Invalid({r.binary.Quote(resource.variable), " is written, and is no storage image"});
    return;
  }
  ir::ImageOperands operands = ReadTexel(image, inst[2], ids);
  operands.texel = WrittenTexel(r, inst[3], image.component);
  EmitImage(r.b, Op::ImageStore, {}, operands);
}

ValueId Images::TexelPointer(Instruction inst) {
  const Image image = UseImage(memory_.HandlesOf(inst[3]).texture, 0);
  if (!image.handle) return {};
  r.module.GlobalOf(r.module.Root(image.handle)).origin.uses |= ir::kUseAtomic;
  return EmitImage(r.b, Op::TexelPointer, image.component, ReadTexel(image, inst[4], {.sample = inst[5]}));
}

ValueId Images::EmitSizeQuery(Instruction inst) {
  const Image image = UseImage(memory_.HandlesOf(inst[3]).texture, 0);
  if (!image.handle) return {};
  ir::ValueList args = {image.handle};
  if (inst.op() == SpvOpImageQuerySizeLod && HasLevels(image.texture) && r.constants.KnownInteger(inst[4]) != 0) {
    args.push_back(IntegerOperand(r, inst[4]));
  }
  const uint32_t axes = AxisCount(image.texture);
  const ValueId size = r.b.Emit(Op::TextureDimensions, VectorOf(kU32, axes), args);
  if (!image.texture.arrayed || r.binary.NumericType(inst[1]).lanes <= axes) return size;
  return r.b.Construct(VectorOf(kU32, axes + 1), {size, r.b.Emit(Op::TextureNumLayers, kU32, {image.handle})});
}

ValueId Images::EmitCountQuery(Instruction inst, Op op) {
  const Image image = UseImage(memory_.HandlesOf(inst[3]).texture, 0);
  if (!image.handle) return {};
  const bool has_several = op == Op::TextureNumLevels ? HasLevels(image.texture) : image.texture.multisampled;
  return has_several ? r.b.Emit(op, kU32, {image.handle}) : r.b.U32(1);
}

ValueId Images::EmitAnswer(Instruction inst) {
  switch (inst.op()) {
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSparseSampleImplicitLod:
    case SpvOpImageSparseSampleExplicitLod: return EmitSample(inst, {});
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod:
    case SpvOpImageSparseSampleDrefImplicitLod:
    case SpvOpImageSparseSampleDrefExplicitLod: return EmitSample(inst, {.compares = true});
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod: return EmitSample(inst, {.projects = true});
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSampleProjDrefExplicitLod: return EmitSample(inst, {.compares = true, .projects = true});
    case SpvOpImageGather:
    case SpvOpImageSparseGather: return EmitGather(inst, false);
    case SpvOpImageDrefGather:
    case SpvOpImageSparseDrefGather: return EmitGather(inst, true);
    case SpvOpImageQueryLod: return EmitLevelQuery(inst);
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod: return EmitSizeQuery(inst);
    case SpvOpImageQueryLevels: return EmitCountQuery(inst, Op::TextureNumLevels);
    case SpvOpImageQuerySamples: return EmitCountQuery(inst, Op::TextureNumSamples);
    default: return EmitLoad(inst);
  }
}

ValueId Images::Emit(Instruction inst) {
  if (inst.op() == SpvOpImageWrite) {
    EmitStore(inst);
    return {};
  }
  // A residency code is opaque, so a sparse read is a plain one until this instruction looks at its code.
  if (inst.op() == SpvOpImageSparseTexelsResident) return r.b.Emit(Op::TexelsResident, ir::kBool, {});
  const ValueId answer = EmitAnswer(inst);
  if (!answer) return {};
  if (inst.op() < SpvOpImageSparseSampleImplicitLod) return ToResult(r, answer, inst[1]);
  const Instruction pair = r.binary.Inst(inst[1]);
  if (pair.op() != SpvOpTypeStruct) return r.errors.Invalid({"the result of a sparse read is no struct"});
  const TypeId type = r.types.Of(inst[1]);
  return r.b.Construct(type, {r.b.Zero(r.types.Of(pair[2])), ToResult(r, answer, pair[3])});
}

}  // namespace tincture::spirv
