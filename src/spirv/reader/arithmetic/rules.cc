// Implements spirv/reader/arithmetic/rules.h.
#include "spirv/reader/arithmetic/rules.h"

#include "ir/numbers.h"
#include "spirv/reader/arithmetic/integers.h"

namespace tincture::spirv {
namespace {

using RuleOperands = std::array<ValueId, 4>;

// The choice with the fewest casts; a constant's is free.
TypeId CheapestType(const ir::Module& module, const RuleOperands& operands, ArithmeticRule rule, TypeId result) {
  const TypeId first = module.TypeOf(operands[0]);
  const TypeId second = module.TypeOf(operands[1]);
  if (rule.number_count != 2 || first == second || ir::IsConstant(module[operands[1]].op)) return first;
  return ir::IsConstant(module[operands[0]].op) || second == result ? second : first;
}

ValueId EmitOnIntegers(Context& r, Instruction inst, uint32_t first, ArithmeticRule rule, RuleOperands operands) {
  ir::Builder& b = r.b;
  const TypeId result = r.types.Of(inst[1]);
  const bool is_signed = rule.treatment == ArithmeticRule::kEitherSign
                             ? ir::IsSignedInteger(CheapestType(r.module, operands, rule, result))
                             : rule.treatment == ArithmeticRule::kSigned;
  for (uint32_t i = 0; i < rule.number_count; ++i) {
    const TypeId type = b.TypeOf(operands[i]);
    if (!ir::IsInteger(type) || ir::IsSignedInteger(type) != is_signed) {
      operands[i] = IntegerWithSign(r, inst[first + i], is_signed);
    }
  }
  for (uint32_t i = rule.number_count; i < rule.operand_count; ++i) operands[i] = UnsignedWords(r, inst[first + i]);
  const TypeId computed = ir::IsInteger(result) ? b.TypeOf(operands[0]) : result;
  const ValueId value = b.Emit(rule.op, computed, {operands.data(), rule.operand_count});
  // Only counts and positions of bits change width, and a position may be -1.
  return computed == result ? value : Resize(b, value, true, result);
}

}  // namespace

ValueId EmitByRule(Context& r, Instruction inst, uint32_t first, ArithmeticRule rule) {
  RuleOperands operands;
  for (uint32_t i = 0; i < rule.number_count; ++i) operands[i] = r.values.Of(inst[first + i]);
  if (rule.treatment != ArithmeticRule::kAsTheyAre) return EmitOnIntegers(r, inst, first, rule, operands);
  const uint32_t flags = r.binary[inst[2]].notes ? FloatFlagsOf(r, inst[2]) : 0;
  return r.b.Emit(rule.op, r.types.Of(inst[1]), {operands.data(), rule.operand_count}, flags);
}

uint32_t FloatFlagsOf(Context& r, uint32_t id) {
  uint32_t flags = r.binary.Decoration(id, SpvDecorationNoContraction) ? ir::kPrecise : 0;
  if (const std::optional<uint32_t> mode = r.binary.Decoration(id, SpvDecorationFPFastMathMode)) {
    flags |= ir::FlagsOfFastMath(*mode);
  }
  // A comparison has nothing to fuse.
  if (flags != 0 && r.binary.NumericOf(id).kind != Numeric::kFloat) flags &= ~ir::kPrecise;
  if (flags != 0) r.module.contents.Add(ir::Feature::kPreciseFloats);
  return flags;
}

}  // namespace tincture::spirv
