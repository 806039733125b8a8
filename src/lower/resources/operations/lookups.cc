// Implements lower/resources/operations/lookups.h.
#include "lower/resources/operations/lookups.h"
#include "ir/text/print.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string>

#include "ir/image.h"
#include "lower/resources/globals.h"
#include "lower/resources/operations/texture_call.h"
#include "polyfill/level_of_detail.h"

namespace tincture::lower {
namespace {

using ir::kF32;
using ir::kI32;
using ir::Op;
using ir::TypeId;
using ir::ValueId;
using ir::VectorOf;

// The lane of a gather that holds the texel with the least coordinates.
constexpr uint32_t kFirstGathered = 3;

// Adds " --overrides KEY=VALUE" for each specialization constant that a small expression is made of. False if it
// depends on anything else.
bool ListOverrides(const ir::Module& module, ValueId value, uint32_t& budget, std::string& flags) {
  const ir::Inst& inst = module[value];
  if (budget == 0 || Info(inst.op).effect != ir::Effect::Pure || inst.op == Op::Param) return false;
  --budget;
  if (inst.op != Op::Override) {
    return std::ranges::all_of(module.Args(inst),
                               [&](ValueId arg) { return ListOverrides(module, arg, budget, flags); });
  }
  const ir::Override& constant = module.overrides[ir::OverrideId{inst.imm}];
  if (!constant.spec_id) return ListOverrides(module, constant.initializer, budget, flags);
  const std::string key = inst.name ? std::string(module.Text(inst.name)) : StrCat({*constant.spec_id});
  const std::string flag = StrCat({" --overrides ", key, "=VALUE"});
  if (flags.find(flag) == std::string::npos) flags += flag;
  return true;
}

class Lookup {
 public:
  Lookup(ir::Builder& builder, ValueId value, Diagnostics& diagnostics)
      : b_(builder),
        module_(builder.module()),
        diagnostics_(diagnostics),
        value_(value),
        in_(ImageOperandsOf(module_, module_[value])),
        texture_(TextureOf(module_, in_.image)) {}

  ValueId Lower() {
    if (module_[value_].op == Op::ImageQueryLevel) return QueryLevel();
    if (in_.reference && !texture_.depth) return Refuse("depth comparison on integer or 3D textures");
    if (in_.divisor) Project();
    if (in_.layer && b_.TypeOf(in_.layer) == kF32) in_.layer = NearestInteger(in_.layer);
    if (in_.offset) SetOffset(in_.offset);
    return module_[value_].op == Op::ImageGather ? Gather() : Sample();
  }

 private:
  ValueId Refuse(std::string_view feature) {
    diagnostics_.Unsupported(b_.source(), {"WebGPU has no ", feature, ", as in ", QuotedVariable(module_, in_.image)});
    return b_.Zero(module_.TypeOf(value_));
  }
  void Approximate(Approximation approximation, std::string_view message, const std::string& help = "") {
    const std::string text = StrCat({message, QuotedVariable(module_, in_.image)});
    if (help.empty()) {
      diagnostics_.Approximate(approximation, b_.source(), {text});
    } else {
      diagnostics_.Approximate(approximation, b_.source(), {text}, {help});
    }
  }

  std::optional<float> KnownFloat(ValueId value) const {
    const ir::Inst& inst = module_[value];
    if (inst.op != Op::Constant || inst.type != kF32) return std::nullopt;
    return std::bit_cast<float>(inst.imm);
  }
  bool IsAtMostZero(ValueId value) const { return KnownFloat(value).value_or(1) <= 0; }
  bool IsImplicit() const { return !in_.level && !in_.dx; }

  // Vulkan rounds a layer or a level to the nearest; WGSL takes an integer, and clamps it.
  ValueId NearestInteger(ValueId value) {
    const float known = KnownFloat(value).value_or(-1);
    if (known >= 0 && known < 0x1p24F && known == static_cast<float>(static_cast<int32_t>(known))) {
      return b_.I32(static_cast<int32_t>(known));
    }
    const ir::Inst inst = module_[value];
    if (inst.op == Op::Convert && ir::IsInteger32(b_.TypeOf(inst.first()))) return inst.first();
    const bool is_whole = inst.op == Op::Floor || inst.op == Op::Ceil || inst.op == Op::Round || inst.op == Op::Trunc;
    return b_.Convert(is_whole ? value : b_.Emit(Op::Round, {value}), kI32);
  }

  void Project() {
    if (KnownFloat(in_.divisor) == 1.0F) return;
    in_.coordinates = b_.Emit(Op::Div, {in_.coordinates, b_.Splat(in_.divisor, CoordinateCount(texture_))});
    if (in_.reference) in_.reference = b_.Emit(Op::Div, {in_.reference, in_.divisor});
  }

  // An offset that WGSL does not take becomes `shift_`.
  void SetOffset(ValueId offset) {
    in_.offset = shift_ = {};
    if (IsZeroConstant(module_, offset)) return;
    const auto fits = [&](ValueId lane) { return module_[lane].op == Op::Constant && module_[lane].imm + 8 < 16; };
    const ir::Inst& lanes = module_[offset];
    (lanes.op == Op::Composite && std::ranges::all_of(module_.Args(lanes), fits) ? in_.offset : shift_) = offset;
  }

  std::string OffsetHelp() const {
    uint32_t budget = 64;
    std::string flags;
    return ListOverrides(module_, shift_, budget, flags) && !flags.empty() ? "make it a constant with" + flags : "";
  }

  // As floats. `level` may be "none".
  ValueId Size(ValueId level = {}) {
    const TypeId type = VectorOf(ir::kU32, AxisCount(texture_));
    return b_.Convert(CallTexture(b_, Op::TextureDimensions, type, {in_.image, level}), kF32);
  }

  ValueId ShiftedCoordinates() {
    if (!shift_) return in_.coordinates;
    return b_.Emit(Op::Add, {in_.coordinates, b_.Emit(Op::Div, {b_.Convert(shift_, kF32), Size()})});
  }

  ValueId ComputedLevel() {
    if (!in_.dx) {
      in_.dx = b_.Emit(Op::Dpdx, {in_.coordinates});
      in_.dy = b_.Emit(Op::Dpdy, {in_.coordinates});
    }
    const ValueId direction = texture_.dim == ir::Dim::kCube ? in_.coordinates : ValueId{};
    const ValueId level = polyfill::LevelOfDetail(b_, Size(), in_.dx, in_.dy, direction);
    return in_.bias ? b_.Emit(Op::Add, {level, in_.bias}) : level;
  }

  ValueId ClampToLevels(ValueId level) {
    const ValueId last = b_.Emit(Op::Sub, {b_.Emit(Op::TextureNumLevels, ir::kU32, {in_.image}), b_.U32(1)});
    return b_.Emit(Op::Clamp, {level, b_.Zero(kF32), b_.Convert(last, kF32)});
  }

  ValueId QueryLevel() {
    Approximate(Approximation::kLodQuery, "WGSL cannot query the level of detail of ");
    const ValueId level = ComputedLevel();
    return b_.Construct(VectorOf(kF32, 2), {ClampToLevels(level), level});
  }

  // Gathers. They read level 0, so any offset can go into the coordinates.

  ValueId GatherAt(ValueId coordinates, uint32_t channel) {
    return CallTexture(b_, in_.reference ? Op::TextureGatherCompare : Op::TextureGather,
                       VectorOf(ComponentOf(module_, in_.image), 4),
                       {texture_.depth ? ValueId{} : b_.I32(static_cast<int32_t>(channel)), in_.image, in_.sampler,
                        coordinates, in_.layer, in_.reference, in_.offset});
  }

  ValueId Gather() {
    if (in_.bias || (in_.level && !IsAtMostZero(in_.level))) return Refuse("gathers from a chosen level of detail");
    const uint32_t channel = module_[in_.component].imm;
    const TypeId type = VectorOf(ComponentOf(module_, in_.image), 4);
    if (texture_.depth && channel != 0) return b_.Number(type, channel == 3 ? 1 : 0);
    if (!in_.offsets) return GatherAt(ShiftedCoordinates(), channel);
    std::array<ValueId, 4> texels;
    for (uint32_t i = 0; i < 4; ++i) {
      SetOffset(b_.Part(in_.offsets, i));
      texels[i] = b_.Part(GatherAt(ShiftedCoordinates(), channel), kFirstGathered);
    }
    return b_.Construct(type, texels);
  }

  // Integer textures, which WGSL cannot sample.

  // Integers are never filtered, so at level 0 the sampler only wraps. A gather at a texel's far corner does that too.
  ValueId GatherNearest() {
    const ValueId size = Size();
    ValueId texel = b_.Emit(Op::Floor, {b_.Emit(Op::Mul, {in_.coordinates, size})});
    if (shift_) texel = b_.Emit(Op::Add, {texel, b_.Convert(shift_, kF32)});
    const ValueId corner = b_.Emit(Op::Div, {b_.Emit(Op::Add, {texel, b_.Number(b_.TypeOf(size), 1)}), size});
    std::array<ValueId, 4> channels;
    for (uint32_t i = 0; i < 4; ++i) channels[i] = b_.Part(GatherAt(corner, i), kFirstGathered);
    return b_.Construct(TexelTypeOf(module_, in_.image), channels);
  }

  ValueId LoadNearest() {
    const ValueId level = NearestInteger(ClampToLevels(in_.level ? in_.level : ComputedLevel()));
    const ValueId size = Size(level);
    const TypeId type = b_.TypeOf(size);
    ValueId texel = b_.Emit(Op::Mul, {in_.coordinates, size});
    if (const ValueId offset = in_.offset ? in_.offset : shift_) {
      texel = b_.Emit(Op::Add, {texel, b_.Convert(offset, kF32)});
    }
    texel = b_.Emit(Op::Clamp, {texel, b_.Zero(type), b_.Emit(Op::Sub, {size, b_.Number(type, 1)})});
    ValueId layer;
    if (in_.layer) {
      const ValueId layers = b_.Convert(b_.Emit(Op::TextureNumLayers, ir::kU32, {in_.image}), kI32);
      layer = b_.Emit(Op::Clamp, {b_.Convert(in_.layer, kI32), b_.I32(0), b_.Emit(Op::Sub, {layers, b_.I32(1)})});
    }
    return CallTexture(b_, Op::TextureLoad, TexelTypeOf(module_, in_.image),
                       {in_.image, b_.Convert(texel, kI32), layer, level});
  }

  ValueId SampleIntegers(bool at_base_level) {
    if (at_base_level && texture_.dim == ir::Dim::k2d) return GatherNearest();
    if (texture_.dim == ir::Dim::kCube) return Refuse("sampling of integer cube textures");
    Approximate(Approximation::kIntegerSampling, "WGSL cannot sample the integer texture ");
    return LoadNearest();
  }

  // Float and depth textures.

  // Leaves only the operands that the builtin takes.
  Op ChooseComparison(bool at_base_level) {
    const bool is_implicit = IsImplicit();
    if (is_implicit ? static_cast<bool>(in_.bias) : !at_base_level) {
      Approximate(Approximation::kCompareLod, "WGSL cannot compare depth with a level, bias or gradients, as in ");
    }
    in_.bias = in_.level = in_.dx = in_.dy = {};
    return is_implicit ? Op::TextureSampleCompare : Op::TextureSampleCompareLevel;
  }

  Op ChooseSample() {
    if (texture_.depth) {
      diagnostics_.HostDuty(b_.source(), {QuotedVariable(module_, in_.image),
                                          " is a depth texture, which WebGPU filters only in "
                                          "a comparison: its other lookups need a sampler with nearest filters"});
    }
    if (IsImplicit() && !in_.bias) return Op::TextureSample;
    // A depth texture takes neither a bias nor gradients, and only a whole level.
    if (texture_.depth) {
      in_.level = NearestInteger(in_.level ? in_.level : ComputedLevel());
      in_.bias = in_.dx = in_.dy = {};
    }
    if (in_.level) return Op::TextureSampleLevel;
    return in_.dx ? Op::TextureSampleGrad : Op::TextureSampleBias;
  }

  ValueId Sample() {
    if (IsZeroConstant(module_, in_.bias)) in_.bias = {};
    if (in_.min_level && !IsAtMostZero(in_.min_level)) {
      Approximate(Approximation::kMinLod, "WGSL cannot set the least level of detail of one lookup, as in ");
    }
    const bool at_base_level =
        IsAtMostZero(in_.level) || (IsZeroConstant(module_, in_.dx) && IsZeroConstant(module_, in_.dy));
    if (ComponentOf(module_, in_.image) != kF32) return SampleIntegers(at_base_level);
    if (shift_ && !at_base_level) {
      Approximate(Approximation::kTextureOffset, "WGSL needs a constant from -8 to 7 as the offset into ",
                  OffsetHelp());
    }
    const Op op = in_.reference ? ChooseComparison(at_base_level) : ChooseSample();
    return CallTexture(b_, op, TexelTypeOf(module_, in_.image),
                       {in_.image, in_.sampler, ShiftedCoordinates(), in_.layer, in_.reference, in_.bias, in_.level,
                        in_.dx, in_.dy, in_.offset});
  }

  ir::Builder& b_;
  const ir::Module& module_;
  Diagnostics& diagnostics_;
  ValueId value_;
  ir::ImageOperands in_;
  ir::Texture texture_;
  ValueId shift_;  // An offset that must be added to the coordinates.
};

}  // namespace

ValueId LowerLookup(ir::Builder& b, ValueId lookup, Diagnostics& diagnostics) {
  return Lookup(b, lookup, diagnostics).Lower();
}

}  // namespace tincture::lower
