// Implements ir/verify/signature.h.
#include "ir/verify/signature.h"

#include <algorithm>
#include <span>

#include "ir/image.h"
#include "ir/numbers.h"
#include "ir/verify/image_signature.h"

namespace tincture::ir {
namespace {

constexpr int32_t kMinTexelOffset = -8, kMaxTexelOffset = 7;

constexpr bool IsNumeric(TypeId type) { return IsScalarOrVector(type) && !IsBool(type); }
constexpr bool IsFloatVector(TypeId type) { return IsFloat(type) && IsVector(type); }

// Consumes an instruction's operands from left to right.
class Operands {
 public:
  Operands(const Module& module, const Inst& inst) : module_(module), rest_(module.Args(inst)) {}

  bool done() const { return rest_.empty(); }
  size_t left() const { return rest_.size(); }
  // The type of the next operand, or "none" if there is none or it is not in this space.
  TypeId Peek(Space space = Space::kValue) const {
    return !done() && module_[rest_[0]].space == space ? module_.TypeOf(rest_[0]) : TypeId{};
  }
  TypeId Next(Space space = Space::kValue) {
    const TypeId type = Peek(space);
    if (!done()) rest_ = rest_.subspan(1);
    return type;
  }
  bool Take(TypeId type) { return Next() == type && type; }
  bool TakeIntegers(uint32_t lanes) {
    const TypeId type = Next();
    return IsInteger32(type) && Lanes(type) == lanes;
  }
  bool TakeRest(TypeId type) {
    while (!done()) {
      if (!Take(type)) return false;
    }
    return true;
  }

 private:
  const Module& module_;
  std::span<const ValueId> rest_;
};

uint32_t CoordinateLanes(Dim dim) { return dim == Dim::kCube ? 3 : static_cast<uint32_t>(dim) + 1; }
bool TakesOffset(const Texture& texture) { return texture.dim == Dim::k2d || texture.dim == Dim::k3d; }
bool Compares(Op op) {
  return op == Op::TextureSampleCompare || op == Op::TextureSampleCompareLevel || op == Op::TextureGatherCompare;
}

// The operands after the texture.
bool FitsSampling(const Inst& inst, const Type& type, Operands& operands) {
  const Texture& texture = type.texture;
  const bool gathers = inst.op == Op::TextureGather || inst.op == Op::TextureGatherCompare;
  const bool compares = Compares(inst.op);
  if (texture.multisampled || texture.is_storage() || (compares && !texture.depth)) return false;
  if (gathers ? texture.dim != Dim::k2d && texture.dim != Dim::kCube : type.element != kF32) return false;

  const uint32_t lanes = CoordinateLanes(texture.dim);
  const TypeId coordinates = VectorOf(kF32, lanes);
  if (operands.Next(Space::kHandle) != (compares ? kComparisonSampler : kPlainSampler)) return false;
  if (!operands.Take(coordinates) || (texture.arrayed && !operands.TakeIntegers(1))) return false;
  if (compares && !operands.Take(kF32)) return false;
  if (inst.op == Op::TextureSampleLevel && !(texture.depth ? operands.TakeIntegers(1) : operands.Take(kF32))) {
    return false;
  }
  if (inst.op == Op::TextureSampleBias || inst.op == Op::TextureSampleGrad) {
    if (texture.depth || texture.dim == Dim::k1d) return false;
    if (inst.op == Op::TextureSampleBias ? !operands.Take(kF32)
                                         : !operands.Take(coordinates) || !operands.Take(coordinates)) {
      return false;
    }
  }
  if (!operands.done() && !(TakesOffset(texture) && operands.Take(VectorOf(kI32, lanes)))) return false;
  return inst.type == (texture.depth && !gathers ? kF32 : VectorOf(type.element, 4));
}

bool FitsTexelAccess(const Inst& inst, const Type& type, Operands& operands) {
  const Texture& texture = type.texture;
  const TypeId texel = texture.depth ? kF32 : VectorOf(type.element, 4);
  if (texture.dim == Dim::kCube || !operands.TakeIntegers(CoordinateLanes(texture.dim))) return false;
  if (texture.arrayed && !operands.TakeIntegers(1)) return false;
  if (inst.op == Op::TextureStore) {
    return texture.is_storage() && texture.access != Access::kRead && operands.Take(texel) && !inst.type;
  }
  return inst.type == texel && (texture.is_storage() ? texture.access != Access::kWrite : operands.TakeIntegers(1));
}

bool FitsTexture(const Module& module, const Inst& inst, Operands& operands) {
  const bool has_component = inst.op == Op::TextureGather && operands.Peek();
  if (has_component && !operands.TakeIntegers(1)) return false;
  const Type& type = module.types[operands.Next(Space::kHandle)];
  if (type.kind != TypeKind::kTexture) return false;
  const Texture& texture = type.texture;
  const bool has_levels = HasLevels(texture);
  if (!IsImageQuery(inst.op) && !IsWgslTexture(texture)) return false;
  switch (inst.op) {
    case Op::TextureLoad:
    case Op::TextureStore: return FitsTexelAccess(inst, type, operands);
    case Op::TextureDimensions:
      if (!operands.done() && !(has_levels && operands.TakeIntegers(1))) return false;
      return inst.type == VectorOf(kU32, AxisCount(texture));
    case Op::TextureNumLayers: return texture.arrayed && inst.type == kU32;
    case Op::TextureNumLevels: return has_levels && inst.type == kU32;
    case Op::TextureNumSamples: return texture.multisampled && inst.type == kU32;
    case Op::TextureGather: return has_component != texture.depth && FitsSampling(inst, type, operands);
    default: return FitsSampling(inst, type, operands);
  }
}

bool IsInReadOnlyBuffer(const Module& module, ValueId pointer) {
  const ValueId root = module.Root(pointer);
  const bool is_variable = module[root].op == Op::Global || module[root].op == Op::Param;
  return is_variable && module[root].space == Space::kStorage && module.AccessOf(root) == Access::kRead;
}

bool FitsAtomic(const Module& module, const Inst& inst, Operands& operands) {
  const Types& types = module.types;
  TypeId cell = operands.Next(operands.Peek(Space::kStorage) ? Space::kStorage : Space::kWorkgroup);
  if (!cell || IsInReadOnlyBuffer(module, module.Arg(inst, 0))) return false;
  if (types[cell].kind == TypeKind::kAtomic) cell = types[cell].element;
  if (inst.op == Op::AtomicStoreMin || inst.op == Op::AtomicStoreMax) {
    return (IsInteger64(cell) || cell == VectorOf(kU32, 2)) && operands.Take(VectorOf(kU32, 2)) && !inst.type;
  }
  if (!IsScalar(cell) || cell == kBool) return false;
  if (inst.op == Op::AtomicCompareExchangeWeak) {
    return (cell == kI32 || cell == kU32) && operands.TakeRest(cell) && inst.type == Types::ExchangeResult(cell);
  }
  const TypeId number = inst.op == Op::AtomicLoad ? inst.type : operands.Next();
  const bool takes_floats = inst.op == Op::AtomicLoad || inst.op == Op::AtomicStore || inst.op == Op::AtomicExchange ||
                            inst.op == Op::AtomicAdd || inst.op == Op::AtomicMin || inst.op == Op::AtomicMax;
  if (!IsScalar(number) || number == kBool || (IsFloat(number) && !takes_floats)) return false;
  if (inst.op == Op::AtomicCompareExchange && !operands.Take(number)) return false;
  if (inst.type != (inst.op == Op::AtomicStore ? TypeId{} : number)) return false;
  return types[number].size == types[cell].size || (cell == kU32 && types[number].size < 4 && operands.Take(kU32));
}

bool FitsConstruct(const Module& module, TypeId type, Operands& operands) {
  if (IsVector(type)) {
    const bool may_splat = operands.left() == 1;
    const TypeId scalar = module.types[type].element;
    uint32_t lanes = 0;
    while (!operands.done()) {
      const TypeId part = operands.Next();
      if (part != VectorOf(scalar, Lanes(part)) || !part) return false;
      lanes += Lanes(part);
    }
    return lanes == Lanes(type) || (may_splat && lanes == 1);
  }
  if (!module.HasValues(type) || operands.done() || operands.left() != module.types[type].count) {
    return false;
  }
  for (uint32_t i = 0; !operands.done(); ++i) {
    if (!operands.Take(module.types.Part(type, i))) return false;
  }
  return true;
}

bool FitsSwizzle(const Inst& inst, TypeId source) {
  if (!IsVector(source) || !IsVector(inst.type) || ScalarOf(source) != ScalarOf(inst.type)) return false;
  for (uint32_t i = 0; i < Lanes(inst.type); ++i) {
    if (((inst.imm >> (2 * i)) & 3) >= Lanes(source)) return false;
  }
  return true;
}

// "None" if they cannot be multiplied.
TypeId ProductType(const Types& types, TypeId left, TypeId right) {
  const TypeId scalar = ScalarOf(left);
  if (!IsMatrix(left))
    return IsMatrix(right) && left == types[right].element ? VectorOf(scalar, types[right].count) : TypeId{};
  const TypeId row = VectorOf(scalar, types[left].count);
  if (!IsMatrix(right)) return right == row ? types[left].element : TypeId{};
  return types[right].element == row ? MatrixOf(types[left].element, types[right].count) : TypeId{};
}

bool FitsOwn(const Module& module, const Inst& inst, Operands& operands) {
  const Types& types = module.types;
  const TypeId type = inst.type;
  switch (inst.op) {
    case Op::Construct: return FitsConstruct(module, type, operands);
    case Op::WordsAt:
      if (IsScalarOrVector(type) && module.MayHave(Feature::kKeptAddresses)) {
        const TypeId address = operands.Next();
        return (address == kU64 || address == VectorOf(kU32, 2)) && inst.space == Space::kStorage;
      }
      return operands.Take(kU64) && inst.space == Space::kStorage && types[type].kind == TypeKind::kArray &&
             types[type].element == kU32;
    case Op::ArrayLength: {
      const Type& array = types[operands.Next(Space::kStorage)];
      return array.kind == TypeKind::kArray && array.count == 0 && !array.length && type == kU32;
    }
    case Op::WorkgroupUniformLoad: {
      const TypeId stored = operands.Next(Space::kWorkgroup);
      return types.IsConstructible(type) &&
             type == (types[stored].kind == TypeKind::kAtomic ? types[stored].element : stored);
    }
    case Op::InterpolateAt:
      return IsFloat(type) && operands.Next(Space::kInput) == type &&
             (inst.arg_count == 1 || operands.Take(operands.Peek() == kU32 ? kU32 : VectorOf(kF32, 2)));
    case Op::Discard:
    case Op::ControlBarrier:
    case Op::SubgroupBarrier:
    case Op::WorkgroupBarrier:
    case Op::StorageBarrier:
    case Op::TextureBarrier:
    case Op::Fence: return !type;
    case Op::TexelsResident:
    case Op::SubgroupElect: return type == kBool;
    default: break;
  }
  const TypeId first = operands.Next();
  switch (inst.op) {
    case Op::Swizzle: return FitsSwizzle(inst, first);
    case Op::Convert: return IsScalarOrVector(type) && Lanes(type) == Lanes(first);
    case Op::Bitcast:
      return IsNumeric(type) && IsNumeric(first) && BitWidth(type) * Lanes(type) == BitWidth(first) * Lanes(first);
    case Op::Select:
      return IsScalarOrVector(type) && first == type && operands.Take(type) &&
             operands.Take(operands.Peek() == kBool ? kBool : WithScalar(type, kBool));
    case Op::Scale: return (IsFloatVector(type) || IsMatrix(type)) && first == type && operands.Take(ScalarOf(type));
    case Op::MatMul: return type && type == ProductType(types, first, operands.Next());
    case Op::Ldexp: return IsFloat(type) && first == type && operands.Take(WithScalar(type, kI32));
    case Op::FrexpExp: return IsFloat(first) && type == WithScalar(first, kI32);
    case Op::Dot: return IsNumeric(first) && IsVector(first) && operands.Take(first) && type == ScalarOf(first);
    case Op::Dot4I8Packed: return type == kI32 && first == kU32 && operands.Take(kU32);
    case Op::Dot4U8Packed: return type == kU32 && first == kU32 && operands.Take(kU32);
    case Op::Cross: return IsFloat(type) && Lanes(type) == 3 && first == type && operands.Take(type);
    case Op::Refract: return IsFloat(type) && first == type && operands.Take(type) && operands.Take(ScalarOf(type));
    case Op::Transpose:
      return IsMatrix(first) &&
             type == MatrixOf(VectorOf(ScalarOf(first), types[first].count), Lanes(types[first].element));
    case Op::Determinant:
      return IsMatrix(first) && types[first].count == Lanes(types[first].element) && type == ScalarOf(first);
    case Op::Inverse: return IsMatrix(type) && first == type && types[type].count == Lanes(types[type].element);
    case Op::OuterProduct:
      return IsMatrix(type) && first == types[type].element &&
             operands.Take(VectorOf(ScalarOf(type), types[type].count));
    case Op::SubgroupRotate: return IsNumeric(type) && first == type && operands.TakeRest(kU32);
    case Op::BallotQuery:
      return first == VectorOf(kU32, 4) && type == kU32 && inst.imm <= static_cast<uint32_t>(BallotQuery::kOwnBit);
    case Op::SubgroupAll:
    case Op::SubgroupAny: return first == kBool && type == kBool;
    case Op::SubgroupBallot: return first == kBool && type == VectorOf(kU32, 4);
    default: return false;
  }
}

bool Fits(const Module& module, const Inst& inst, Operands& operands) {
  const TypeId type = inst.type;
  const TypeId first = operands.Peek();
  switch (Info(inst.op).signature) {
    case Signature::Own: return FitsOwn(module, inst, operands);
    case Signature::Shift: return IsInteger(type) && operands.Take(type) && operands.Take(WithScalar(type, kU32));
    case Signature::BitField:
      return IsInteger(type) && operands.Take(type) && (inst.op == Op::ExtractBits || operands.Take(type)) &&
             operands.TakeRest(kU32);
    case Signature::Equality: return IsBool(type) && Lanes(first) == Lanes(type) && operands.TakeRest(first);
    case Signature::Ordering: return IsNumeric(first) && type == WithScalar(first, kBool) && operands.TakeRest(first);
    case Signature::FloatTest: return IsFloat(first) && type == WithScalar(first, kBool) && operands.Take(first);
    case Signature::BoolReduce: return IsBool(first) && IsVector(first) && type == kBool && operands.Take(first);
    case Signature::FloatReduce: return IsFloat(first) && type == ScalarOf(first) && operands.TakeRest(first);
    case Signature::Pack2: return type == kU32 && operands.Take(VectorOf(kF32, 2));
    case Signature::Pack4: return type == kU32 && operands.Take(VectorOf(kF32, 4));
    case Signature::Unpack2: return type == VectorOf(kF32, 2) && operands.Take(kU32);
    case Signature::Unpack4: return type == VectorOf(kF32, 4) && operands.Take(kU32);
    case Signature::Lane:
      if (inst.op == Op::SubgroupScan && Scan::Unpack(inst.imm).combine > (IsFloat(type) ? Scan::kMax : Scan::kXor))
        return false;
      return IsNumeric(type) && operands.Take(type) && operands.Take(kU32);
    case Signature::Atomic: return FitsAtomic(module, inst, operands);
    case Signature::Texture: return FitsTexture(module, inst, operands);
    default: return IsAmong(type, UniformTypes(Info(inst.op).signature)) && operands.TakeRest(type);
  }
}

bool VerifyComponent(const Module& module, const Inst& inst, Diagnostics& diagnostics) {
  const Inst& component = module[module.Arg(inst, 0)];
  if (component.op == Op::Constant && component.imm < 4) return true;
  diagnostics.Invalid(inst.source, {"the component given to textureGather must be a constant below 4"});
  return false;
}

bool VerifyTexelOffset(const Module& module, const Inst& inst, Diagnostics& diagnostics) {
  const Inst& offset = module[module.Args(inst).back()];
  const bool is_offset = IsSignedInteger(offset.type) && IsVector(offset.type) && inst.op != Op::TextureLoad &&
                         inst.op != Op::TextureStore;
  if (!is_offset) return true;
  const auto in_range = [&](ValueId lane) {
    const auto value = static_cast<int32_t>(module[lane].imm);
    return value >= kMinTexelOffset && value <= kMaxTexelOffset;
  };
  if (IsConstant(offset.op) && std::ranges::all_of(module.Args(offset), in_range)) return true;
  diagnostics.Unsupported(inst.source, {"the texel offset of a texture builtin must be a constant from -8 to 7"});
  return false;
}

}  // namespace

bool FitsSignature(const Module& module, const Inst& inst) {
  if (Info(inst.op).signature == Signature::Image) return FitsImageSignature(module, inst);
  Operands operands(module, inst);
  return Fits(module, inst, operands) && operands.done();
}

bool VerifyConstantOperands(const Module& module, const Inst& inst, Diagnostics& diagnostics) {
  if (Info(inst.op).signature != Signature::Texture) return true;
  const bool has_component = inst.op == Op::TextureGather && module[module.Arg(inst, 0)].space == Space::kValue;
  return (!has_component || VerifyComponent(module, inst, diagnostics)) && VerifyTexelOffset(module, inst, diagnostics);
}

}  // namespace tincture::ir
