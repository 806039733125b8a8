// Implements wgsl/writer/constants.h.
#include "wgsl/writer/constants.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/half.h"

namespace tincture::wgsl {
namespace {

constexpr uint8_t Operand(uint32_t index) { return static_cast<uint8_t>(1U << index); }

double LaneValue(const Module& module, ValueId constant, uint32_t lane) {
  const uint32_t bits = LaneBits(module, constant, lane);
  const TypeId scalar = ScalarOf(module.TypeOf(constant));
  if (scalar == ir::kF32) return std::bit_cast<float>(bits);
  if (scalar == ir::kF16) return HalfToFloat(bits);
  return scalar == ir::kI32 ? static_cast<double>(static_cast<int32_t>(bits)) : static_cast<double>(bits);
}

// Whether both are literals, and each pair of lanes passes. A scalar stands for all lanes.
template <class Test>
bool LanesPass(const Module& module, ValueId a, ValueId b, Test test) {
  if (!IsConstant(module[a].op) || !IsConstant(module[b].op)) return false;
  for (uint32_t lane = 0; lane < Lanes(module.TypeOf(a)); ++lane) {
    if (!test(LaneValue(module, a, lane), LaneValue(module, b, lane))) return false;
  }
  return true;
}

uint8_t HideUnlessWithin(const Module& module, const Plan& plan, const Inst& inst, uint32_t index, double low,
                         double high) {
  const ValueId operand = module.Arg(inst, index);
  if (!plan[operand].looks_constant()) return 0;
  return LanesPass(module, operand, operand, [=](double x, double) { return x >= low && x <= high; }) ? 0
                                                                                                      : Operand(index);
}

uint8_t HideIndex(const Module& module, const Plan& plan, const Inst& inst) {
  const ir::Type& type = module.types[module.TypeOf(module.Arg(inst, 0))];
  const uint32_t late_count = type.length ? 1 : INT32_MAX;
  return HideUnlessWithin(module, plan, inst, 1, 0, (type.count != 0 ? type.count : late_count) - 1);
}

uint8_t HideDivisor(const Module& module, const Plan& plan, const Inst& inst, bool all_constant) {
  const ValueId divisor = module.Arg(inst, 1);
  if (!IsInteger(inst.type) || !plan[divisor].looks_constant()) return 0;
  const auto safe = [=](double x, double) { return x != 0 && (x != -1 || !all_constant); };
  return LanesPass(module, divisor, divisor, safe) ? 0 : Operand(1);
}

// Two operands, from `index` on, that are checked against each other.
template <class Test>
uint8_t HideUnlessPair(const Module& module, const Plan& plan, const Inst& inst, uint32_t index, Test test) {
  const ValueId a = module.Arg(inst, index);
  const ValueId b = module.Arg(inst, index + 1);
  return plan[a].constant && plan[b].constant && !LanesPass(module, a, b, test) ? Operand(index) : 0;
}

// The checks that WGSL makes even where other operands are not constant. See ChecksEachOperand.
uint8_t HideOutOfRange(const Module& module, const Plan& plan, const Inst& inst, bool all_constant) {
  switch (inst.op) {
    case Op::Index: return HideIndex(module, plan, inst);
    case Op::Div:
    case Op::Rem: return HideDivisor(module, plan, inst, all_constant);
    case Op::ShiftLeft:
    case Op::ShiftRight: return HideUnlessWithin(module, plan, inst, 1, 0, 31);
    case Op::Ldexp:
      return HideUnlessWithin(module, plan, inst, 1, INT32_MIN, ScalarOf(inst.type) == ir::kF16 ? 16 : 128);
    case Op::SubgroupShuffle:
    case Op::SubgroupShuffleXor:
    case Op::SubgroupShuffleUp:
    case Op::SubgroupShuffleDown: return HideUnlessWithin(module, plan, inst, 1, 0, 127);
    case Op::Clamp: return HideUnlessPair(module, plan, inst, 1, [](double low, double high) { return low <= high; });
    case Op::SmoothStep:
      return HideUnlessPair(module, plan, inst, 0, [](double low, double high) { return low != high; });
    case Op::ExtractBits:
    case Op::InsertBits:
      return HideUnlessPair(module, plan, inst, inst.arg_count - 2U,
                            [](double offset, double count) { return offset + count <= 32; });
    default: return 0;
  }
}

// Whether no constant operands that HideOutOfRange lets through can make it an error.
bool IsTotal(const Module& module, const Inst& inst) {
  switch (inst.op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Div:
    case Op::Rem: return IsInteger(inst.type);
    case Op::Convert: {
      const TypeId from = module.TypeOf(module.Arg(inst, 0));
      return IsBool(from) || (ScalarOf(inst.type) != ir::kF16 && !(IsInteger(inst.type) && IsFloat(from)));
    }
    case Op::Member:
    case Op::Index:
    case Op::Swizzle:
    case Op::Construct:
    case Op::Select:
    case Op::Negate:
    case Op::Complement:
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::ShiftRight:
    case Op::All:
    case Op::Any:
    case Op::Abs:
    case Op::Min:
    case Op::Max:
    case Op::Clamp:
    case Op::Trunc:
    case Op::Floor:
    case Op::Ceil:
    case Op::Radians:
    case Op::Sin:
    case Op::Cos:
    case Op::Atan: return true;
    default: return Info(inst.op).form == ir::Form::Relational;
  }
}

// Whether a float operation on these literals is well inside its domain and its type's range.
bool IsTame(const Module& module, const Inst& inst) {
  if (ScalarOf(inst.type) != ir::kF32 || !IsScalarOrVector(inst.type)) return false;
  const ValueId a = module.Arg(inst, 0);
  const ValueId b = module.Arg(inst, inst.arg_count - 1U);
  if (!IsScalarOrVector(module.TypeOf(a))) return false;
  // A result of zero is left out where it could be negative, or be a divisor's.
  const auto modest = [](double x) { return std::abs(x) > 1e-15 && std::abs(x) < 1e15; };
  switch (inst.op) {
    case Op::Add:
    case Op::Sub: return LanesPass(module, a, b, [](double x, double y) { return std::abs(x) + std::abs(y) < 1e30; });
    case Op::Mul:
    case Op::Scale:
    case Op::Div:
      return LanesPass(module, a, b, [=](double x, double y) { return (modest(x) && modest(y)) || (x == 0 && y > 0); });
    case Op::Sqrt:
    case Op::InverseSqrt:
    case Op::Log:
    case Op::Log2: return LanesPass(module, a, b, [=](double x, double) { return x > 0 && modest(x); });
    case Op::Normalize:
      return LanesPass(module, a, b, [=](double x, double) { return x == 0 || modest(x); }) &&
             !LanesPass(module, a, b, [](double x, double) { return x == 0; });
    default: return false;
  }
}

}  // namespace

uint32_t LaneBits(const Module& module, ValueId constant, uint32_t lane) {
  const Inst& inst = module[constant];
  if (inst.op == Op::Composite) return module[module.Arg(inst, lane)].imm;
  return inst.op == Op::Constant ? inst.imm : 0;
}

bool FoldInteger(Module& module, ValueId value) {
  Inst& inst = module[value];
  if (inst.arg_count != 2 || !IsInteger(inst.type)) return false;
  const Inst& left = module[module.Arg(inst, 0)];
  const Inst& right = module[module.Arg(inst, 1)];
  if (left.op != Op::Constant || right.op != Op::Constant) return false;
  switch (inst.op) {
    case Op::Add: inst.imm = left.imm + right.imm; break;
    case Op::Sub: inst.imm = left.imm - right.imm; break;
    case Op::Mul: inst.imm = left.imm * right.imm; break;
    case Op::And: inst.imm = left.imm & right.imm; break;
    case Op::Or: inst.imm = left.imm | right.imm; break;
    case Op::ShiftLeft: inst.imm = left.imm << (right.imm % 32); break;
    default: return false;
  }
  inst.op = Op::Constant;
  module.SetArgs(inst, {});
  return true;
}

uint8_t OperandsToHide(const Module& module, const Plan& plan, const Inst& inst, bool all_constant) {
  const uint8_t hidden = HideOutOfRange(module, plan, inst, all_constant);
  if (hidden != 0 || !all_constant || IsTotal(module, inst) || IsTame(module, inst)) return hidden;
  const bool second_is_override = inst.arg_count > 1 && module[module.Arg(inst, 1)].op == Op::Override;
  return Operand(second_is_override && module[module.Arg(inst, 0)].op != Op::Override ? 1 : 0);
}

}  // namespace tincture::wgsl
