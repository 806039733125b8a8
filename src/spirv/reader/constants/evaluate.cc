// Works out specialization constant operations on integers and bools, for those that must be known at translation.
#include "spirv/reader/constants/constants.h"

namespace tincture::spirv {
namespace {

struct Integer {
  uint64_t zero_extended = 0;
  int64_t sign_extended = 0;
};

Integer Extend(uint64_t bits, uint32_t width) {
  const uint32_t unused = width == 0 ? 0 : 64 - width;
  return {(bits << unused) >> unused, static_cast<int64_t>(bits << unused) >> unused};
}

// Division by zero is undefined, and may be guarded by a select, so it gives some value.
uint64_t Divide(uint32_t op, Integer a, Integer b) {
  if (b.zero_extended == 0) return 0;
  if (op == SpvOpUDiv) return a.zero_extended / b.zero_extended;
  if (op == SpvOpUMod) return a.zero_extended % b.zero_extended;
  if (b.sign_extended == -1) return op == SpvOpSDiv ? 0 - a.zero_extended : 0;
  if (op == SpvOpSDiv) return static_cast<uint64_t>(a.sign_extended / b.sign_extended);
  const int64_t remainder = a.sign_extended % b.sign_extended;
  const bool follow_divisor = op == SpvOpSMod && remainder != 0 && (remainder < 0) != (b.sign_extended < 0);
  return static_cast<uint64_t>(follow_divisor ? remainder + b.sign_extended : remainder);
}

std::optional<bool> Compare(uint32_t op, Integer a, Integer b) {
  switch (op) {
    case SpvOpLogicalNot: return a.zero_extended == 0;
    case SpvOpLogicalEqual:
    case SpvOpIEqual: return a.zero_extended == b.zero_extended;
    case SpvOpLogicalNotEqual:
    case SpvOpINotEqual: return a.zero_extended != b.zero_extended;
    case SpvOpULessThan: return a.zero_extended < b.zero_extended;
    case SpvOpULessThanEqual: return a.zero_extended <= b.zero_extended;
    case SpvOpUGreaterThan: return a.zero_extended > b.zero_extended;
    case SpvOpUGreaterThanEqual: return a.zero_extended >= b.zero_extended;
    case SpvOpSLessThan: return a.sign_extended < b.sign_extended;
    case SpvOpSLessThanEqual: return a.sign_extended <= b.sign_extended;
    case SpvOpSGreaterThan: return a.sign_extended > b.sign_extended;
    case SpvOpSGreaterThanEqual: return a.sign_extended >= b.sign_extended;
    default: return std::nullopt;
  }
}

std::optional<uint64_t> Apply(uint32_t op, Integer a, Integer b, Integer c) {
  const uint64_t x = a.zero_extended;
  const uint64_t y = b.zero_extended;
  switch (op) {
    case SpvOpUConvert: return x;
    case SpvOpSConvert: return static_cast<uint64_t>(a.sign_extended);
    case SpvOpSNegate: return 0 - x;
    case SpvOpNot: return ~x;
    case SpvOpIAdd: return x + y;
    case SpvOpISub: return x - y;
    case SpvOpIMul: return x * y;
    case SpvOpUDiv:
    case SpvOpSDiv:
    case SpvOpUMod:
    case SpvOpSRem:
    case SpvOpSMod: return Divide(op, a, b);
    case SpvOpShiftLeftLogical: return x << (y & 63);
    case SpvOpShiftRightLogical: return x >> (y & 63);
    case SpvOpShiftRightArithmetic: return static_cast<uint64_t>(a.sign_extended >> (y & 63));
    case SpvOpLogicalOr:
    case SpvOpBitwiseOr: return x | y;
    case SpvOpLogicalAnd:
    case SpvOpBitwiseAnd: return x & y;
    case SpvOpBitwiseXor: return x ^ y;
    case SpvOpSelect: return x != 0 ? y : c.zero_extended;
    default: break;
  }
  const std::optional<bool> truth = Compare(op, a, b);
  return truth ? std::optional<uint64_t>(*truth ? 1 : 0) : std::nullopt;
}

}  // namespace

std::optional<uint64_t> Evaluate(const Reader& r, Instruction inst) {
  const Numeric result = r.binary.NumericType(inst[1]);
  std::array<Integer, 3> operands;
  if (result.lanes != 1 || inst.From(4).size() > operands.size()) return std::nullopt;
  for (uint32_t i = 4; i < inst.size(); ++i) {
    const std::optional<uint64_t> bits = CurrentBits(r, inst[i]);
    if (!bits) return std::nullopt;
    operands[i - 4] = Extend(*bits, r.binary.NumericOf(inst[i]).bits);
  }
  const std::optional<uint64_t> bits = Apply(inst[3], operands[0], operands[1], operands[2]);
  return bits ? std::optional(Extend(*bits, result.bits).zero_extended) : std::nullopt;
}

}  // namespace tincture::spirv
