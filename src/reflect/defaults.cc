// Implements reflect/defaults.h. Derived overrides are sizes, so only integer and boolean operations are known.
#include "reflect/defaults.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/half.h"

namespace tincture::reflect {
namespace {

using ir::Op;

constexpr uint32_t kMaxDepth = 256;

int64_t Widen(uint32_t bits, ir::TypeId type) {
  return type == ir::kI32 ? int64_t{static_cast<int32_t>(bits)} : int64_t{bits};
}

bool Compare(Op op, int64_t a, int64_t b) {
  switch (op) {
    case Op::Equal: return a == b;
    case Op::NotEqual: return a != b;
    case Op::Less: return a < b;
    case Op::LessEqual: return a <= b;
    case Op::Greater: return a > b;
    case Op::GreaterEqual: return a >= b;
    case Op::Not: return a == 0;
    default: return false;
  }
}

// The low 32 bits are the answer.
int64_t Apply(const ir::Inst& inst, const std::array<int64_t, 3>& operands) {
  const auto [a, b, c] = operands;
  const auto low = static_cast<uint32_t>(a);
  switch (inst.op) {
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return static_cast<uint32_t>(low * static_cast<uint32_t>(b));
    case Op::Div: return b == 0 ? a : a / b;
    case Op::Rem: return b == 0 ? 0 : a % b;
    case Op::Negate: return -a;
    case Op::Complement: return ~a;
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::ShiftLeft: return low << (b & 31);
    case Op::ShiftRight: return a >> (b & 31);
    case Op::Abs: return std::max(a, -a);
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::Select: return c != 0 ? b : a;
    case Op::Convert: return inst.type == ir::kBool && a != 0 ? 1 : a;
    default: return Compare(inst.op, a, b) ? 1 : 0;
  }
}

}  // namespace

Defaults::Defaults(const ir::Module& module) : module_(module) {
  for (const ir::Override& override : module.overrides) Evaluate(override.initializer, 0);
}

uint32_t Defaults::Evaluate(ir::ValueId value, uint32_t depth) {
  const ir::Inst& inst = module_[value];
  if (inst.arg_count == 0 || depth == kMaxDepth || evaluated_.Find(value.index) != 0) return Bits(value);
  std::array<int64_t, 3> operands = {};
  for (uint32_t i = 0; i < inst.arg_count && i < operands.size(); ++i) {
    const ir::ValueId arg = module_.Arg(inst, i);
    operands[i] = Widen(Evaluate(arg, depth + 1), module_.TypeOf(arg));
  }
  evaluated_[value.index] = 1;
  return derived_[value.index] = static_cast<uint32_t>(Apply(inst, operands));
}

uint32_t Defaults::Bits(ir::ValueId value) const {
  for (uint32_t depth = 0; depth < kMaxDepth && module_[value].op == Op::Override; ++depth) {
    value = module_.overrides[ir::OverrideId{module_[value].imm}].initializer;
  }
  return module_[value].arg_count == 0 ? module_[value].imm : derived_.Find(value.index);
}

double Defaults::Number(ir::ValueId value) const {
  const ir::TypeId type = module_.TypeOf(value);
  if (type == ir::kF32) return std::bit_cast<float>(Bits(value));
  if (type == ir::kF16) return HalfToFloat(Bits(value));
  return static_cast<double>(Widen(Bits(value), type));
}

}  // namespace tincture::reflect
