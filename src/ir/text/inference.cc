// Implements ir/text/inference.h.
#include "ir/text/inference.h"

#include <algorithm>

#include "base/round_up.h"
#include "ir/image.h"
#include "ir/implied_type.h"

namespace tincture::ir::text {
namespace {

TypeId CellType(const Types& types, TypeId type) {
  return types[type].kind == TypeKind::kAtomic ? types[type].element : type;
}

TypeId TextureResult(const Module& module, Op op, std::span<const ValueId> args) {
  const auto handle = std::ranges::find(args, Space::kHandle, [&](ValueId arg) { return module[arg].space; });
  const Type& type = module.types[handle == args.end() ? TypeId{} : module.TypeOf(*handle)];
  switch (op) {
    case Op::ImageStore:
    case Op::TextureStore: return {};
    case Op::TextureNumLayers:
    case Op::TextureNumLevels:
    case Op::TextureNumSamples: return kU32;
    case Op::TextureDimensions: return VectorOf(kU32, AxisCount(type.texture));
    case Op::ImageQueryLevel: return VectorOf(kF32, 2);
    case Op::ImageSample:
    case Op::ImageSampleLevel:
    case Op::ImageGather:
    case Op::ImageLoad:
    case Op::TextureGather:
    case Op::TextureGatherCompare: return VectorOf(type.element, 4);
    default: return VectorOf(type.element, type.texture.depth ? 1 : 4);
  }
}

TypeId OwnResult(const Types& types, Op op, TypeId first, TypeId second) {
  switch (op) {
    case Op::BallotQuery:
    case Op::ArrayLength: return kU32;
    case Op::OuterProduct: return MatrixOf(first, Lanes(second));
    case Op::Dot:
    case Op::Determinant: return ScalarOf(first);
    case Op::FrexpExp: return WithScalar(first, kI32);
    case Op::TexelsResident:
    case Op::SubgroupElect: return kBool;
    case Op::SubgroupBallot: return VectorOf(kU32, 4);
    case Op::WorkgroupUniformLoad: return CellType(types, first);
    case Op::Transpose: return MatrixOf(VectorOf(ScalarOf(first), types[first].count), Lanes(types[first].element));
    case Op::MatMul:
      if (!IsMatrix(first)) return VectorOf(ScalarOf(first), types[second].count);
      return IsMatrix(second) ? MatrixOf(types[first].element, types[second].count) : types[first].element;
    default: return Info(op).effect <= Effect::Subgroup ? first : TypeId{};
  }
}

}  // namespace

FullType InferResult(const Module& module, Op op, std::span<const ValueId> args, uint32_t imm) {
  const Inst& first = module[args.empty() ? ValueId{} : args[0]];
  const TypeId second = args.size() < 2 ? TypeId{} : module.TypeOf(args[1]);
  switch (op) {
    case Op::Member: return {module.types.Part(first.type, imm), first.space};
    case Op::Index: return {module.types[first.type].element, first.space};
    case Op::Call: return {module.functions[FunctionId{imm}].result};
    case Op::TexelPointer: return {module.types[first.type].element, Space::kStorage};
    default: break;
  }
  switch (Info(op).signature) {
    case Signature::Own: return {OwnResult(module.types, op, first.type, second)};
    case Signature::Image:
    case Signature::Texture: return {TextureResult(module, op, args)};
    default: return {ImpliedType(module, op, args)};
  }
}

TypeId InferOperand(const Module& module, Op op, std::span<const ValueId> args, uint32_t position) {
  const std::span<const ValueId> peers = op == Op::Select && args.size() > 2 ? args.first(2) : args;
  const auto typed = std::ranges::find_if(peers, [](ValueId arg) { return static_cast<bool>(arg); });
  const TypeId peer = typed == peers.end() ? TypeId{} : module.TypeOf(*typed);
  const bool is_last = position + 1 == args.size();
  switch (op) {
    case Op::Index: return kI32;
    case Op::Ldexp: return WithScalar(peer, is_last ? kI32 : kF32);
    case Op::Scale:
    case Op::Refract: return is_last ? ScalarOf(peer) : TypeId{};
    default: break;
  }
  switch (Info(op).signature) {
    case Signature::Shift: return WithScalar(peer, kU32);
    case Signature::BitField: return position + 2 >= args.size() ? kU32 : peer;
    case Signature::Lane: return is_last ? kU32 : TypeId{};
    case Signature::Atomic: return CellType(module.types, peer);
    case Signature::Image:
    case Signature::Texture: return {};
    default: return peer;
  }
}

Op InferConstructor(const Module& module, TypeId type, std::span<const ValueId> args) {
  if (args.empty()) return Op::Zero;
  const TypeId first = module.TypeOf(args[0]);
  if (args.size() == 1 && IsScalarOrVector(type) && Lanes(first) == Lanes(type)) return Op::Convert;
  const bool is_complete = args.size() == module.types[type].count || (args.size() == 1 && IsVector(type));
  const bool is_constant = std::ranges::all_of(args, [&](ValueId arg) { return IsConstant(module[arg].op); });
  return is_complete && is_constant ? Op::Composite : Op::Construct;
}

uint32_t InferOffset(const Types& types, const Member& previous, TypeId type) {
  return RoundUp(previous.offset + types[previous.type].size, types[type].align);
}

}  // namespace tincture::ir::text
