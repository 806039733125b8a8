// Implements spirv/reader/images/sampling.h. An instruction becomes a Lookup, which is then brought to a form that WGSL
// has. What depends on the texture's size is emitted for each element of an array, and all else once.
#include "spirv/reader/images/sampling.h"
#include "spirv/reader/function/composites.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "spirv/reader/images/image_operands.h"
#include "spirv/reader/interface/entry_uses.h"
#include "spirv/reader/interface/handles.h"
#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/memory.h"

namespace tincture::spirv {
namespace {

using ir::Builder;
using ir::kF32;
using ir::kI32;
using ir::Lanes;
using ir::VectorOf;

// Operands are in WGSL's types, and "none" where absent.
struct Lookup {
  Image image;
  Handle* sampler = nullptr;
  ValueId sampler_index;
  ValueId coordinates;
  ValueId layer;
  ValueId reference;
  ValueId bias;
  ValueId level;
  ValueId dx;
  ValueId dy;
  ValueId offset;  // One that WGSL takes,
  ValueId shift;   // or else one that must be added to the coordinates.

  const Handle& texture() const { return *image.handle; }
  bool is_implicit() const { return !level && !dx; }
};

std::string QuoteTexture(const Reader& r, const Lookup& lookup) { return QuoteResource(r, lookup.texture().variable); }

std::optional<float> KnownFloat(const Reader& r, ValueId value) {
  const ir::Inst& inst = r.module[value];
  if (inst.op != Op::Constant || inst.type != kF32) return std::nullopt;
  return std::bit_cast<float>(inst.imm);
}

bool IsAtMostZero(const Reader& r, ValueId value) { return KnownFloat(r, value).value_or(1) <= 0; }

// Vulkan rounds a layer or a level to the nearest; WGSL takes an integer, and clamps it.
ValueId NearestInteger(Reader& r, ValueId value) {
  const float known = KnownFloat(r, value).value_or(-1);
  if (known >= 0 && known < 0x1p24F && known == static_cast<float>(static_cast<int32_t>(known))) {
    return r.b.I32(static_cast<int32_t>(known));
  }
  const ir::Inst inst = r.module[value];
  if (inst.op == Op::Convert && ir::IsInteger(r.b.TypeOf(r.module.Arg(inst, 0)))) return r.module.Arg(inst, 0);
  const bool is_whole = inst.op == Op::Floor || inst.op == Op::Ceil || inst.op == Op::Round || inst.op == Op::Trunc;
  return r.b.Convert(is_whole ? value : r.b.Emit(Op::Round, {value}), kI32);
}

// Finds the texture and the sampler. False after an error.
bool Begin(Reader& r, Instruction inst, Lookup& lookup) {
  const Handles handles = HandlesOf(r, inst[3]);
  lookup.image = UseImage(r, handles.texture);
  const bool is_combined = handles.sampler.variable == handles.texture.variable;
  lookup.sampler = is_combined ? lookup.image.handle : UseHandle(r, handles.sampler.variable);
  if (lookup.image.handle == nullptr || lookup.sampler == nullptr) return false;
  if (lookup.texture().kind != HandleKind::kTexture || lookup.texture().texture.multisampled ||
      (lookup.sampler->kind != HandleKind::kSampler && !lookup.sampler->combined)) {
    r.errors.Invalid({QuoteTexture(r, lookup), " cannot be sampled, or has no sampler"});
    return false;
  }
  // The layers of one texture have one sampler.
  if (lookup.sampler->count > 1 && !lookup.sampler->as_layers) lookup.sampler_index = handles.sampler.index;
  lookup.layer = lookup.image.layer;
  return true;
}

void ReadCoordinates(Reader& r, Instruction inst, SampleForm form, Lookup& lookup) {
  Builder& b = r.b;
  const Handle& texture = lookup.texture();
  const ValueId given = FloatOperand(r, inst[4]);
  ValueId coordinates = LanesOf(r, given, 0, texture.axes);
  if (form.compares) lookup.reference = b.Convert(r.values.Of(inst[5]), kF32);
  if (form.projects) {
    const ValueId q = LanesOf(r, given, texture.axes, 1);
    if (KnownFloat(r, q) != 1.0F) {
      coordinates = b.Emit(Op::Div, {coordinates, b.Splat(q, texture.axes)});
      if (form.compares) lookup.reference = b.Emit(Op::Div, {lookup.reference, q});
    }
  }
  lookup.coordinates = texture.was_1d ? AxesOf(r, texture, coordinates, 0.5) : coordinates;
  if (texture.has_layer) lookup.layer = NearestInteger(r, LanesOf(r, given, texture.axes, 1));
}

// `given` is an i32 vector.
void SetOffset(Reader& r, ValueId given, Lookup& lookup) {
  lookup.offset = lookup.shift = {};
  const ValueId offset = AxesOf(r, lookup.texture(), given);
  if (!offset || IsZero(r, offset)) return;
  const auto fits = [&](ValueId lane) { return r.module[lane].op == Op::Constant && r.module[lane].imm + 8 < 16; };
  const std::span<const ValueId> lanes = r.module.Args(r.module[offset]);
  const bool is_literal = r.module[offset].op == Op::Composite && std::all_of(lanes.begin(), lanes.end(), fits);
  (is_literal ? lookup.offset : lookup.shift) = offset;
}

// Gives `emit(texture, sampler)` for the elements that the lookup selects.
ValueId WithPair(Reader& r, const Lookup& lookup, TypeId result, absl::FunctionRef<ValueId(ValueId, ValueId)> emit) {
  const HandlePart part = lookup.reference ? HandlePart::kComparisonSampler : HandlePart::kSampler;
  Handle& sampler = *lookup.sampler;
  const auto pair = [&](uint32_t i, uint32_t j) {
    const ValueId texture = HandleGlobal(r, *lookup.image.handle, HandlePart::kImage, i);
    return emit(texture, HandleGlobal(r, sampler, part, j));
  };
  const auto row = [&](uint32_t i) {
    if (!lookup.sampler_index) return pair(i, 0);
    return SwitchOnIndex(r, lookup.sampler_index, sampler.count, result, [&](uint32_t j) { return pair(i, j); });
  };
  const uint32_t count = lookup.texture().count;
  if (!lookup.image.index || count < 2) return row(0);
  if (lookup.sampler_index && (&sampler == lookup.image.handle || lookup.sampler_index == lookup.image.index)) {
    return SwitchOnIndex(r, lookup.image.index, std::min(count, sampler.count), result,
                         [&](uint32_t i) { return pair(i, i); });
  }
  constexpr uint32_t kMaxPairs = 4096;
  const auto is_known = [&](ValueId index) { return !index || r.module[index].op == Op::Constant; };
  if (!is_known(lookup.image.index) && !is_known(lookup.sampler_index) && count * sampler.count > kMaxPairs) {
    return r.errors.Unsupported({"choice among more than ", kMaxPairs, " pairs of texture and sampler, as of ",
                                 QuoteTexture(r, lookup), " and ", QuoteResource(r, sampler.variable)},
                                {"use fewer with --array-length ", ResourceKey(r, sampler.variable), "=N"});
  }
  return SwitchOnIndex(r, lookup.image.index, count, result, row);
}

// As floats. `level` may be "none".
ValueId SizeOf(Reader& r, const Lookup& lookup, ValueId texture, ValueId level = {}) {
  const bool is_cube = lookup.texture().texture.dim == ir::Dim::kCube;
  const uint32_t lanes = is_cube ? 2 : Lanes(r.b.TypeOf(lookup.coordinates));
  return r.b.Convert(CallTexture(r, Op::TextureDimensions, VectorOf(ir::kU32, lanes), {texture, level}), kF32);
}

ValueId ShiftedCoordinates(Reader& r, const Lookup& lookup, ValueId texture) {
  if (!lookup.shift) return lookup.coordinates;
  const ValueId step = r.b.Emit(Op::Div, {r.b.Convert(lookup.shift, kF32), SizeOf(r, lookup, texture)});
  return r.b.Emit(Op::Add, {lookup.coordinates, step});
}

// How far a change of direction moves on a cube's face, whose side is one.
ValueId OnCubeFace(Builder& b, ValueId given_direction, ValueId given_change) {
  const auto build = [&] {
    const ValueId direction = b.Param(VectorOf(kF32, 3), "direction");
    const ValueId change = b.Param(VectorOf(kF32, 3), "change");
    const auto along = [&](uint32_t axis) {
      return b.Construct(VectorOf(kF32, 2), {b.Part(direction, axis), b.Part(change, axis)});
    };
    ValueId major = along(0);
    for (uint32_t axis = 1; axis < 3; ++axis) {
      const ValueId longer =
          b.Emit(Op::GreaterEqual, {b.Emit(Op::Abs, {b.Part(direction, axis)}), b.Emit(Op::Abs, {b.Part(major, 0)})});
      major = b.Named(b.Emit(Op::Select, {major, along(axis), longer}), "major");
    }
    const ValueId outward = b.Emit(Op::Scale, {direction, b.Emit(Op::Div, {b.Part(major, 1), b.Part(major, 0)})});
    return b.Emit(Op::Scale, {b.Emit(Op::Sub, {change, outward}),
                              b.Emit(Op::Div, {b.Number(kF32, 0.5), b.Emit(Op::Abs, {b.Part(major, 0)})})});
  };
  return b.Call(b.Helper("tint_on_cube_face", 0, build), {given_direction, given_change});
}

void TakeDerivatives(Builder& b, Lookup& lookup) {
  lookup.dx = b.Emit(Op::Dpdx, {lookup.coordinates});
  lookup.dy = b.Emit(Op::Dpdy, {lookup.coordinates});
}

// Vulkan's level of detail for the lookup's gradients and bias, without anisotropy.
ValueId LevelOfDetail(Reader& r, const Lookup& lookup, ValueId texture) {
  Builder& b = r.b;
  ValueId size = SizeOf(r, lookup, texture);
  const bool is_cube = lookup.texture().texture.dim == ir::Dim::kCube;
  if (is_cube) size = b.Splat(b.Part(size, 0), 3);
  const auto texels = [&](ValueId change) {
    return b.Emit(Op::Length, {b.Emit(Op::Mul, {is_cube ? OnCubeFace(b, lookup.coordinates, change) : change, size})});
  };
  const ValueId scale = b.Emit(Op::Max, {texels(lookup.dx), texels(lookup.dy)});
  // WGSL promises nothing for the logarithm of zero.
  const ValueId level = b.Emit(Op::Log2, {b.Emit(Op::Max, {scale, b.Number(kF32, 1e-30)})});
  return lookup.bias ? b.Emit(Op::Add, {level, lookup.bias}) : level;
}

ValueId ClampToLevels(Builder& b, ValueId level, ValueId texture) {
  const ValueId last = b.Emit(Op::Sub, {b.Emit(Op::TextureNumLevels, ir::kU32, {texture}), b.U32(1)});
  return b.Emit(Op::Clamp, {level, b.Zero(kF32), b.Convert(last, kF32)});
}

ValueId Gather(Reader& r, const Lookup& lookup, ValueId texture, ValueId sampler, ValueId coordinates,
               uint32_t channel) {
  const Handle& image = lookup.texture();
  return CallTexture(r, lookup.reference ? Op::TextureGatherCompare : Op::TextureGather, VectorOf(image.component, 4),
                     {image.texture.depth ? ValueId{} : r.b.I32(static_cast<int32_t>(channel)), texture, sampler,
                      coordinates, lookup.layer, lookup.reference, lookup.offset});
}

// The lane of a gather that holds the texel with the least coordinates.
constexpr uint32_t kFirstGathered = 3;

// Integers are never filtered, so at level 0 the sampler only wraps. A gather at a texel's far corner does that too.
ValueId GatherNearest(Reader& r, const Lookup& lookup, ValueId texture, ValueId sampler) {
  Builder& b = r.b;
  const ValueId size = SizeOf(r, lookup, texture);
  ValueId texel = b.Emit(Op::Floor, {b.Emit(Op::Mul, {lookup.coordinates, size})});
  if (lookup.shift) texel = b.Emit(Op::Add, {texel, b.Convert(lookup.shift, kF32)});
  const ValueId corner = b.Emit(Op::Div, {b.Emit(Op::Add, {texel, b.Number(b.TypeOf(size), 1)}), size});
  std::array<ValueId, 4> channels;
  for (uint32_t i = 0; i < 4; ++i) channels[i] = b.Part(Gather(r, lookup, texture, sampler, corner, i), kFirstGathered);
  return b.Construct(TexelType(lookup.texture()), channels);
}

ValueId LoadNearest(Reader& r, const Lookup& lookup, ValueId texture) {
  Builder& b = r.b;
  const ValueId wanted = lookup.level ? lookup.level : LevelOfDetail(r, lookup, texture);
  const ValueId level = NearestInteger(r, ClampToLevels(b, wanted, texture));
  const ValueId size = SizeOf(r, lookup, texture, level);
  const TypeId type = b.TypeOf(size);
  ValueId texel = b.Emit(Op::Mul, {lookup.coordinates, size});
  if (const ValueId offset = lookup.offset ? lookup.offset : lookup.shift) {
    texel = b.Emit(Op::Add, {texel, b.Convert(offset, kF32)});
  }
  texel = b.Emit(Op::Clamp, {texel, b.Zero(type), b.Emit(Op::Sub, {size, b.Number(type, 1)})});
  ValueId layer;
  if (lookup.layer) {
    const ValueId layers = b.Convert(b.Emit(Op::TextureNumLayers, ir::kU32, {texture}), kI32);
    layer = b.Emit(Op::Clamp, {b.Convert(lookup.layer, kI32), b.I32(0), b.Emit(Op::Sub, {layers, b.I32(1)})});
  }
  return CallTexture(r, Op::TextureLoad, TexelType(lookup.texture()), {texture, b.Convert(texel, kI32), layer, level});
}

ValueId SampleIntegers(Reader& r, Lookup& lookup, bool at_base_level) {
  const TypeId type = TexelType(lookup.texture());
  const ir::Dim dim = lookup.texture().texture.dim;
  if (at_base_level && dim == ir::Dim::k2d) {
    return WithPair(r, lookup, type,
                    [&](ValueId texture, ValueId sampler) { return GatherNearest(r, lookup, texture, sampler); });
  }
  if (dim == ir::Dim::kCube) {
    return r.errors.Unsupported({"sampling of integer cube textures, and ", QuoteTexture(r, lookup), " is one"});
  }
  r.Approximate(Approximation::kIntegerSampling, {"WGSL cannot sample the integer texture ", QuoteTexture(r, lookup)});
  if (lookup.is_implicit()) TakeDerivatives(r.b, lookup);
  return WithImage(r, lookup.image, type, [&](ValueId texture) { return LoadNearest(r, lookup, texture); });
}

// Leaves the lookup with only what the builtin takes.
Op ChooseComparison(Reader& r, Lookup& lookup, bool at_base_level) {
  const bool is_implicit = lookup.is_implicit();
  if (is_implicit ? static_cast<bool>(lookup.bias) : !at_base_level) {
    r.Approximate(Approximation::kCompareLod,
                  {"WGSL cannot compare depth with a level, bias or gradients, as in ", QuoteTexture(r, lookup)});
  }
  lookup.bias = lookup.level = lookup.dx = lookup.dy = {};
  return is_implicit ? Op::TextureSampleCompare : Op::TextureSampleCompareLevel;
}

Op ChooseSample(const Lookup& lookup) {
  if (lookup.level) return Op::TextureSampleLevel;
  if (lookup.dx) return Op::TextureSampleGrad;
  return lookup.bias ? Op::TextureSampleBias : Op::TextureSample;
}

// A depth texture takes neither a bias nor gradients, and only a whole level. WebGPU does not filter it.
ValueId SampleDepthLevel(Reader& r, Lookup& lookup) {
  if (lookup.is_implicit()) TakeDerivatives(r.b, lookup);
  const ValueId given = lookup.level ? NearestInteger(r, lookup.level) : ValueId{};
  return WithPair(r, lookup, kF32, [&](ValueId texture, ValueId sampler) {
    const ValueId level = given ? given : NearestInteger(r, LevelOfDetail(r, lookup, texture));
    return CallTexture(r, Op::TextureSampleLevel, kF32,
                       {texture, sampler, ShiftedCoordinates(r, lookup, texture), lookup.layer, level, lookup.offset});
  });
}

void ReadLevel(Reader& r, const ImageOperands& operands, Lookup& lookup) {
  lookup.bias = FloatOperand(r, operands.bias);
  if (IsZero(r, lookup.bias)) lookup.bias = {};
  lookup.level = FloatOperand(r, operands.lod);
  lookup.dx = AxesOf(r, lookup.texture(), FloatOperand(r, operands.dx));
  lookup.dy = AxesOf(r, lookup.texture(), FloatOperand(r, operands.dy));
  if (operands.min_lod != 0 && !IsAtMostZero(r, FloatOperand(r, operands.min_lod))) {
    r.Approximate(Approximation::kMinLod,
                  {"WGSL cannot set the least level of detail of one lookup, as in ", QuoteTexture(r, lookup)});
  }
}

}  // namespace

bool HasDerivatives(Reader& r) {
  if (r.resources.only_fragment) return true;
  const Binary& binary = r.binary;
  const auto next = std::partition_point(binary.functions.begin(), binary.functions.end(),
                                         [&](const FunctionDef& f) { return binary[f.id].offset <= r.b.source(); });
  if (next == binary.functions.begin()) return true;
  const uint32_t function = next[-1].id;
  uint32_t& known = r.handles[PairKey(0, function)];
  enum Answer : uint8_t { kUnknown, kYes, kNo };
  if (known != kUnknown) return known == kYes;
  const auto [in_fragment, elsewhere] = StagesUsing(r, function);
  known = elsewhere ? kNo : kYes;
  if (!elsewhere) return true;
  if (in_fragment)
    r.errors.Invalid({r.binary.Quote(function), " needs derivatives, and is called outside a fragment shader too"});
  for (const uint32_t at : binary.execution_modes) {
    const uint32_t mode = binary.At(at)[2];
    if (mode == SpvExecutionModeDerivativeGroupQuadsNV || mode == SpvExecutionModeDerivativeGroupLinearNV) {
      r.errors.Unsupported({"derivatives in compute shaders, and ", r.binary.Quote(function), " needs them"});
      break;
    }
  }
  return false;
}

ValueId EmitSample(Reader& r, Instruction inst, SampleForm form) {
  Lookup lookup;
  if (!Begin(r, inst, lookup)) return {};
  const Handle& image = lookup.texture();
  const ImageOperands operands = ReadImageOperands(r, inst, form.compares ? 6 : 5, *lookup.image.handle);
  ReadCoordinates(r, inst, form, lookup);
  if (operands.mask != 0) {
    ReadLevel(r, operands, lookup);
    SetOffset(r, ExtendedOperand(r, operands.offset, kI32), lookup);
  }
  if (lookup.is_implicit() && !HasDerivatives(r)) {
    r.diagnostics.LostHint(r.b.source(), {"only a fragment shader has implicit levels of detail, so ",
                                          QuoteTexture(r, lookup), " is sampled at level 0"});
    lookup.level = lookup.bias ? lookup.bias : r.b.Zero(kF32);
    lookup.bias = {};
  }
  const bool at_base_level = IsAtMostZero(r, lookup.level) || (IsZero(r, lookup.dx) && IsZero(r, lookup.dy));
  if (image.component != kF32) return SampleIntegers(r, lookup, at_base_level);
  if (lookup.shift && !at_base_level) {
    r.Approximate(Approximation::kTextureOffset,
                  {"WGSL needs a constant from -8 to 7 as the offset into ", QuoteTexture(r, lookup)});
  }
  const Op op = form.compares ? ChooseComparison(r, lookup, at_base_level) : ChooseSample(lookup);
  if (image.texture.depth && !form.compares && op != Op::TextureSample) return SampleDepthLevel(r, lookup);
  return WithPair(r, lookup, TexelType(image), [&](ValueId texture, ValueId sampler) {
    return CallTexture(r, op, TexelType(image),
                       {texture, sampler, ShiftedCoordinates(r, lookup, texture), lookup.layer, lookup.reference,
                        lookup.bias, lookup.level, lookup.dx, lookup.dy, lookup.offset});
  });
}

// A gather reads level 0, so any offset can go into its coordinates.
ValueId EmitGather(Reader& r, Instruction inst, bool compares) {
  Builder& b = r.b;
  Lookup lookup;
  if (!Begin(r, inst, lookup)) return {};
  const ImageOperands operands = ReadImageOperands(r, inst, 6, *lookup.image.handle);
  ReadCoordinates(r, inst, {.compares = compares}, lookup);
  if (operands.bias != 0 || (operands.lod != 0 && !IsAtMostZero(r, FloatOperand(r, operands.lod)))) {
    return r.errors.Unsupported({"gathers from a chosen level of detail, as in ", QuoteTexture(r, lookup)});
  }
  const uint32_t channel = compares ? 0 : r.RequireInteger(inst[5], "the component of a gather").value_or(4);
  if (channel > 3) return r.errors.Invalid({"the component of a gather must be a constant from 0 to 3"});
  const TypeId type = VectorOf(lookup.texture().component, 4);
  if (lookup.texture().texture.depth && channel != 0) return b.Number(type, channel == 3 ? 1 : 0);

  const auto gather = [&](const Lookup& one, ValueId texture, ValueId sampler) {
    return Gather(r, one, texture, sampler, ShiftedCoordinates(r, one, texture), channel);
  };
  if (operands.offsets == 0) {
    SetOffset(r, ExtendedOperand(r, operands.offset, kI32), lookup);
    return WithPair(r, lookup, type,
                    [&](ValueId texture, ValueId sampler) { return gather(lookup, texture, sampler); });
  }
  const ValueId offsets = r.values.Of(operands.offsets);
  return WithPair(r, lookup, type, [&](ValueId texture, ValueId sampler) {
    std::array<ValueId, 4> texels;
    Lookup one = lookup;
    for (uint32_t i = 0; i < 4; ++i) {
      SetOffset(r, b.Convert(b.Part(offsets, i), kI32), one);
      texels[i] = b.Part(gather(one, texture, sampler), kFirstGathered);
    }
    return b.Construct(type, texels);
  });
}

ValueId EmitLodQuery(Reader& r, Instruction inst) {
  Lookup lookup;
  if (!Begin(r, inst, lookup)) return {};
  r.Approximate(Approximation::kLodQuery, {"WGSL cannot query the level of detail of ", QuoteTexture(r, lookup)});
  if (!HasDerivatives(r)) return r.errors.Invalid({"only a fragment shader can query a level of detail"});
  lookup.coordinates = AxesOf(r, lookup.texture(), FloatOperand(r, inst[4]));
  TakeDerivatives(r.b, lookup);
  const TypeId type = VectorOf(kF32, 2);
  return WithImage(r, lookup.image, type, [&](ValueId texture) {
    const ValueId level = LevelOfDetail(r, lookup, texture);
    return r.b.Construct(type, {ClampToLevels(r.b, level, texture), level});
  });
}

}  // namespace tincture::spirv
