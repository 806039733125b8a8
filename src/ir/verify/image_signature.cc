// Implements ir/verify/image_signature.h. Each rule takes the operands that its operation may have; none may be left.
#include "ir/verify/image_signature.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "ir/image.h"

namespace tincture::ir {
namespace {

class ImageRules {
 public:
  ImageRules(const Module& module, const Inst& inst)
      : module_(module),
        inst_(inst),
        rest_(ImageOperandsOf(module, inst)),
        image_(module.types[module.TypeOf(rest_.image)]),
        texture_(image_.texture),
        lanes_(CoordinateCount(texture_)) {}

  bool Fits() {
    if (image_.kind != TypeKind::kTexture || !(rest_.sampler ? FitsLookup() : FitsTexelAccess())) return false;
    return std::ranges::none_of(kImageOperands,
                                [&](const ImageOperandInfo& info) { return static_cast<bool>(rest_.*info.field); });
  }

 private:
  TypeId Take(ValueId& operand) {
    const Inst& value = module_[std::exchange(operand, {})];
    return value.space == Space::kValue ? value.type : TypeId{};
  }
  bool MayTake(ValueId& operand, TypeId type) { return !operand || Take(operand) == type; }
  bool TakeIntegers(ValueId& operand, uint32_t lanes) {
    const TypeId type = Take(operand);
    return type == VectorOf(kI32, lanes) || type == VectorOf(kU32, lanes);
  }

  // An access may take integer texels with either sign.
  bool IsComponent(TypeId scalar) const {
    return image_.element == kF32 ? scalar == kF32 : WithSign(scalar, false) == WithSign(image_.element, false);
  }
  bool IsTexel(TypeId type) const { return Lanes(type) == 4 && IsComponent(ScalarOf(type)); }

  bool TakeOffset() { return texture_.dim == Dim::kCube || MayTake(rest_.offset, VectorOf(kI32, lanes_)); }
  bool TakeGradients() { return Take(rest_.dx) == VectorOf(kF32, lanes_) && Take(rest_.dy) == VectorOf(kF32, lanes_); }

  bool FitsLookup() {
    const Type& sampler = module_.types[module_.TypeOf(std::exchange(rest_.sampler, {}))];
    if (sampler.kind != TypeKind::kSampler && !sampler.texture.combined) return false;
    if (!HasLevels(texture_) || Take(rest_.coordinates) != VectorOf(kF32, lanes_)) return false;
    if (inst_.op == Op::ImageQueryLevel) return inst_.type == VectorOf(kF32, 2) && (!rest_.dx || TakeGradients());

    if (texture_.arrayed) {
      const TypeId layer = Take(rest_.layer);
      if (layer != kF32 && layer != kI32 && layer != kU32) return false;
    }
    const bool compares = static_cast<bool>(rest_.reference);
    if (!MayTake(rest_.reference, kF32) || !TakeOffset()) return false;
    if (inst_.op == Op::ImageGather) return FitsGather(compares);
    if (!MayTake(rest_.divisor, kF32) || !MayTake(rest_.min_level, kF32)) return false;
    if (compares ? inst_.type != kF32 : !IsTexel(inst_.type)) return false;
    if (inst_.op == Op::ImageSample) return MayTake(rest_.bias, kF32);
    return inst_.op == Op::ImageSampleLevel && (rest_.level ? Take(rest_.level) == kF32 : TakeGradients());
  }

  bool FitsGather(bool compares) {
    if (AxisCount(texture_) != 2 || !IsTexel(inst_.type)) return false;
    if (!MayTake(rest_.bias, kF32) || !MayTake(rest_.level, kF32)) return false;
    if (rest_.offsets && texture_.dim == Dim::k2d) {
      const Type& offsets = module_.types[Take(rest_.offsets)];
      if (offsets.kind != TypeKind::kArray || offsets.count != 4 || offsets.element != VectorOf(kI32, 2)) return false;
    }
    const Inst& component = module_[rest_.component];
    return compares || (component.op == Op::Constant && component.imm < 4 && TakeIntegers(rest_.component, 1));
  }

  bool FitsTexelAccess() {
    if (texture_.dim == Dim::kCube && !texture_.is_storage()) return false;
    if (!TakeIntegers(rest_.coordinates, lanes_) || !TakeOffset()) return false;
    if (HasLayer(texture_) && !TakeIntegers(rest_.layer, 1)) return false;
    if (texture_.multisampled && rest_.sample && !TakeIntegers(rest_.sample, 1)) return false;
    if (HasLevels(texture_) && rest_.level && !TakeIntegers(rest_.level, 1)) return false;
    switch (inst_.op) {
      case Op::ImageLoad: return IsTexel(inst_.type) && texture_.access != Access::kWrite;
      case Op::ImageStore: return !inst_.type && IsTexel(Take(rest_.texel)) && texture_.access != Access::kRead;
      case Op::TexelPointer: return IsComponent(inst_.type) && texture_.access == Access::kReadWrite;
      default: return false;
    }
  }

  const Module& module_;
  const Inst& inst_;
  ImageOperands rest_;
  const Type& image_;
  const Texture& texture_;
  uint32_t lanes_;
};

}  // namespace

bool FitsImageSignature(const Module& module, const Inst& inst) {
  const bool has_its_operands = inst.imm >> kImageOperands.size() == 0 && inst.arg_count == 1 + std::popcount(inst.imm);
  return has_its_operands && inst.space == (inst.op == Op::TexelPointer ? Space::kStorage : Space::kValue) &&
         ImageRules(module, inst).Fits();
}

}  // namespace tincture::ir
