// Implements spirv/reader/images/images.h: dispatches its instructions, and emits those that take no sampler.
#include "spirv/reader/images/images.h"

#include <array>

#include "spirv/reader/images/image_operands.h"
#include "spirv/reader/images/sampling.h"
#include "spirv/reader/images/texel_buffers.h"
#include "spirv/reader/interface/handles.h"
#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/memory.h"

namespace tincture::spirv {
namespace {

using ir::Builder;
using ir::kI32;
using ir::kU32;
using ir::Lanes;
using ir::VectorOf;

// One texel of an image.
struct Texel {
  ValueId coordinates;
  ValueId layer;
  ValueId level_or_sample;  // "None" for a storage image or a texel buffer.
  bool coherent = false;
};

Image ImageOf(Reader& r, uint32_t id) { return UseImage(r, HandlesOf(r, id).texture); }

ValueId AddOffset(Reader& r, ValueId coordinates, ValueId offset) {
  if (!offset || IsZero(r, offset)) return coordinates;
  return r.b.Emit(Op::Add, {r.b.Convert(coordinates, kI32), r.b.Convert(offset, kI32)});
}

// `coordinate` and `first_operand` are words of the instruction.
Texel ReadTexel(Reader& r, Instruction inst, const Image& image, uint32_t coordinate, uint32_t first_operand) {
  Builder& b = r.b;
  Handle& handle = *image.handle;
  const ImageOperands operands = ReadImageOperands(r, inst, first_operand, handle);
  ValueId given = IntegerOperand(r, inst[coordinate]);
  // WGSL takes coordinates of either sign.
  if (r.module[given].op == Op::Convert && ir::IsInteger(b.TypeOf(r.module.Arg(given, 0)))) {
    given = r.module.Arg(given, 0);
  }
  Texel texel;
  texel.coordinates = AxesOf(r, handle, given);
  texel.layer = handle.has_layer ? LanesOf(r, given, handle.axes, 1) : image.layer;
  if (handle.kind == HandleKind::kAttachment) {
    const ValueId pixel = b.Convert(b.Slice(b.Load(r.BuiltinInput(ir::Builtin::kPosition)), 0, 2), kI32);
    texel.coordinates = AddOffset(r, pixel, texel.coordinates);
  }
  texel.coordinates = AddOffset(r, texel.coordinates, AxesOf(r, handle, ExtendedOperand(r, operands.offset, kI32)));

  const ValueId level = IntegerOperand(r, handle.texture.multisampled ? operands.sample : operands.lod);
  if (!handle.texture.is_storage()) {
    texel.level_or_sample = level ? level : b.I32(0);
  } else if (level && !IsZero(r, level)) {
    r.errors.Unsupported({"mip levels in storage images, as in ", QuoteResource(r, handle.variable)},
                         {"bind a view of the level instead"});
  }
  constexpr uint32_t kCoherent =
      SpvImageOperandsMakeTexelAvailableMask | SpvImageOperandsMakeTexelVisibleMask | SpvImageOperandsVolatileTexelMask;
  texel.coherent = (operands.mask & kCoherent) != 0;
  return texel;
}

ValueId EmitTexelLoad(Reader& r, Instruction inst) {
  const Image image = ImageOf(r, inst[3]);
  if (image.handle == nullptr) return {};
  const Handle& handle = *image.handle;
  const Texel texel = ReadTexel(r, inst, image, 4, 5);
  return WithImage(r, image, TexelType(handle), [&](ValueId global) {
    r.module.GlobalOf(global).coherent |= texel.coherent;
    if (handle.kind == HandleKind::kTexelBuffer) return LoadBufferTexel(r, handle, global, texel.coordinates);
    return CallTexture(r, Op::TextureLoad, TexelType(handle),
                       {global, texel.coordinates, texel.layer, texel.level_or_sample});
  });
}

// WGSL writes four components, whatever the format has.
ValueId WrittenValue(Reader& r, uint32_t id, TypeId component) {
  const ValueId value = component == ir::kF32 ? FloatOperand(r, id) : ExtendedOperand(r, id, component);
  const uint32_t lanes = Lanes(r.b.TypeOf(value));
  if (lanes == 0 || lanes == 4) return value;
  std::array<ValueId, 4> parts = {value};
  for (uint32_t i = 1; i < 5 - lanes; ++i) parts[i] = r.b.Zero(component);
  return r.b.Construct(VectorOf(component, 4), {parts.data(), 5 - lanes});
}

void EmitTexelStore(Reader& r, Instruction inst) {
  const Image image = ImageOf(r, inst[1]);
  if (image.handle == nullptr) return;
  const Handle& handle = *image.handle;
  if (!handle.texture.is_storage()) {
    r.errors.Invalid({QuoteResource(r, handle.variable), " is written, and is no storage image"});
    return;
  }
  const Texel texel = ReadTexel(r, inst, image, 2, 4);
  const ValueId value = WrittenValue(r, inst[3], handle.component);
  WithImage(r, image, {}, [&](ValueId global) {
    r.module.GlobalOf(global).coherent |= texel.coherent;
    if (handle.kind == HandleKind::kTexelBuffer) {
      StoreBufferTexel(r, handle, global, texel.coordinates, value);
    } else {
      CallTexture(r, Op::TextureStore, {}, {global, texel.coordinates, texel.layer, value});
    }
    return ValueId{};
  });
}

ValueId EmitSizeQuery(Reader& r, Instruction inst) {
  Builder& b = r.b;
  const Image image = ImageOf(r, inst[3]);
  if (image.handle == nullptr) return {};
  const Handle& handle = *image.handle;
  ValueId level = inst.op() == SpvOpImageQuerySizeLod ? IntegerOperand(r, inst[4]) : ValueId{};
  if (IsZero(r, level) || handle.texture.is_storage()) level = {};
  const uint32_t axes = handle.texture.dim == ir::Dim::kCube ? 2 : handle.axes;
  const bool counts_layers = handle.has_layer && r.binary.NumericType(inst[1]).lanes > axes;
  const TypeId type = VectorOf(kU32, axes + (counts_layers ? 1 : 0));
  return WithImage(r, image, type, [&](ValueId global) {
    if (handle.kind == HandleKind::kTexelBuffer) return CountBufferTexels(r, handle, global);
    const TypeId dimensions = VectorOf(kU32, handle.was_1d ? 2 : axes);
    const ValueId size = LanesOf(r, CallTexture(r, Op::TextureDimensions, dimensions, {global, level}), 0, axes);
    if (!counts_layers) return size;
    const ValueId layers = b.Emit(Op::TextureNumLayers, kU32, {global});
    return b.Construct(type, {size, handle.was_cube ? b.Emit(Op::Div, {layers, b.U32(6)}) : layers});
  });
}

ValueId EmitCountQuery(Reader& r, Instruction inst, Op op) {
  const Image image = ImageOf(r, inst[3]);
  if (image.handle == nullptr) return {};
  // WebGPU binds one level of a storage image.
  if (image.handle->texture.is_storage()) return r.b.U32(1);
  return WithImage(r, image, kU32, [&](ValueId global) { return r.b.Emit(op, kU32, {global}); });
}

ValueId EmitAnswer(Reader& r, Instruction inst) {
  switch (inst.op()) {
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSparseSampleImplicitLod:
    case SpvOpImageSparseSampleExplicitLod: return EmitSample(r, inst, {});
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod:
    case SpvOpImageSparseSampleDrefImplicitLod:
    case SpvOpImageSparseSampleDrefExplicitLod: return EmitSample(r, inst, {.compares = true});
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod: return EmitSample(r, inst, {.projects = true});
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSampleProjDrefExplicitLod: return EmitSample(r, inst, {.compares = true, .projects = true});
    case SpvOpImageGather:
    case SpvOpImageSparseGather: return EmitGather(r, inst, false);
    case SpvOpImageDrefGather:
    case SpvOpImageSparseDrefGather: return EmitGather(r, inst, true);
    case SpvOpImageQueryLod: return EmitLodQuery(r, inst);
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod: return EmitSizeQuery(r, inst);
    case SpvOpImageQueryLevels: return EmitCountQuery(r, inst, Op::TextureNumLevels);
    case SpvOpImageQuerySamples: return EmitCountQuery(r, inst, Op::TextureNumSamples);
    default: return EmitTexelLoad(r, inst);
  }
}

}  // namespace

ValueId EmitImage(Reader& r, Instruction inst) {
  if (inst.op() == SpvOpImageWrite) {
    EmitTexelStore(r, inst);
    return {};
  }
  // A residency code is opaque, so a sparse read is exact until this instruction looks at one.
  if (inst.op() == SpvOpImageSparseTexelsResident) {
    r.Approximate(Approximation::kSparse, {"WebGPU has no sparse textures, whose residency this shader tests"});
    return r.b.Bool(true);
  }
  const ValueId answer = EmitAnswer(r, inst);
  if (!answer) return {};
  if (inst.op() < SpvOpImageSparseSampleImplicitLod) return ToResult(r, answer, inst[1]);
  const Instruction pair = r.binary.Inst(inst[1]);
  if (pair.op() != SpvOpTypeStruct) return r.errors.Invalid({"the result of a sparse read is no struct"});
  const TypeId type = r.types.Of(inst[1]);
  return r.b.Construct(type, {r.b.Zero(r.types.Of(pair[2])), ToResult(r, answer, pair[3])});
}

ValueId WithTexelAtomic(Reader& r, Instruction texel_pointer, TypeId result, absl::FunctionRef<ValueId(ValueId)> emit) {
  const ResourceRef resource = HandlesOf(r, texel_pointer[3]).texture;
  const Handle* declared = DeclaredHandle(r, resource.variable);
  if (declared != nullptr && declared->kind != HandleKind::kTexelBuffer) {
    return r.errors.Unsupported({"atomics on storage images, as on ", QuoteResource(r, resource.variable)},
                                {"keep these values in a storage buffer"});
  }
  const Image image = UseImage(r, resource);
  if (image.handle == nullptr) return {};
  const ValueId index = AxesOf(r, *image.handle, IntegerOperand(r, texel_pointer[4]));
  return WithImage(r, image, result, [&](ValueId buffer) { return emit(r.b.Index(buffer, index)); });
}

}  // namespace tincture::spirv
