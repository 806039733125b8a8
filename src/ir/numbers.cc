// Implements ir/numbers.h.
#include "ir/numbers.h"

#include <bit>

#include "base/half.h"

namespace tincture::ir {
namespace {

Accuracy AccuracyOfConversion(TypeId from, TypeId to) {
  // A float has room for every value of a type that is half as wide.
  return IsFloat(to) && !IsBool(from) && BitWidth(from) >= BitWidth(to) ? Accuracy::kRounded : Accuracy::kExact;
}

Accuracy AccuracyOfSignature(Signature signature) {
  switch (signature) {
    case Signature::Equality:
    case Signature::Ordering: return Accuracy::kExact;
    case Signature::Numeric:
    case Signature::Signed:
    case Signature::Float:
    case Signature::FloatReduce: return Accuracy::kRounded;
    case Signature::F32:
    case Signature::Pack2:
    case Signature::Pack4:
    case Signature::Unpack2:
    case Signature::Unpack4: return Accuracy::kApproximate;
    default: return Accuracy::kNoArithmetic;
  }
}

}  // namespace

Accuracy AccuracyOf(const Module& module, const Inst& inst) {
  const TypeId operand = inst.arg_count == 0 ? TypeId{} : module.TypeOf(module.Arg(inst, 0));
  if (!IsFloat(ScalarOf(inst.type)) && !IsFloat(ScalarOf(operand))) return Accuracy::kNoArithmetic;
  if (inst.op >= Op::Sin && inst.op <= Op::InverseSqrt) return Accuracy::kApproximate;
  switch (inst.op) {
    case Op::SubgroupBroadcastFirst:
    case Op::QuadSwapX:
    case Op::QuadSwapY:
    case Op::QuadSwapDiagonal: return Accuracy::kNoArithmetic;
    case Op::Negate:
    case Op::Abs:
    case Op::Sign:
    case Op::Min:
    case Op::Max:
    case Op::Clamp:
    case Op::NMin:
    case Op::NMax:
    case Op::NClamp:
    case Op::Round:
    case Op::Trunc:
    case Op::Floor:
    case Op::Ceil:
    case Op::Step:
    case Op::ModfFract:
    case Op::ModfWhole:
    case Op::FrexpFract:
    case Op::FrexpExp:
    case Op::SubgroupMin:
    case Op::SubgroupMax: return Accuracy::kExact;
    case Op::Convert: return AccuracyOfConversion(operand, inst.type);
    case Op::Scale:
    case Op::MatMul:
    case Op::OuterProduct:
    case Op::Ldexp:
    case Op::Dot:
    case Op::Cross:
    case Op::Refract:
    case Op::Determinant:
    case Op::Inverse:
    case Op::SubgroupScan: return Accuracy::kRounded;
    case Op::Div: return Accuracy::kApproximate;
    default: return AccuracyOfSignature(Info(inst.op).signature);
  }
}

bool WorksByLane(Op op) {
  switch (op) {
    case Op::Convert:
    case Op::Select:
    case Op::Ldexp:
    case Op::FrexpExp: return true;
    case Op::Normalize:
    case Op::FaceForward:
    case Op::Reflect: return false;
    default: break;
  }
  const Signature signature = Info(op).signature;
  return (signature >= Signature::Numeric && signature <= Signature::FloatTest) || signature == Signature::Lane;
}

uint64_t EncodeNumber(TypeId scalar, double number) {
  if (scalar == kF64) return std::bit_cast<uint64_t>(number);
  if (scalar == kF32) return std::bit_cast<uint32_t>(static_cast<float>(number));
  if (scalar == kF16) return FloatToHalf(static_cast<float>(number));
  return static_cast<uint64_t>(static_cast<int64_t>(number)) & ((SignBit(scalar) << 1) - 1);
}

bool IsSplatOf(const Module& module, ValueId value, double number) {
  return IsConstant(module[value].op) &&
         module.SplatBits(value) == EncodeNumber(ScalarOf(module.TypeOf(value)), number);
}

}  // namespace tincture::ir
