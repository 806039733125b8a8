// The instructions that are one IR operation on their operands, in tables made from ir/ops.def.
#ifndef TINCTURE_SPIRV_READER_ARITHMETIC_RULES_H_
#define TINCTURE_SPIRV_READER_ARITHMETIC_RULES_H_

#include <array>
#include <cstdint>
#include <span>

#include "spirv/reader/core/context.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace tincture::spirv {

struct ArithmeticRule {
  // What becomes of the operands. In SPIR-V the opcode gives an integer its sign, and in the IR its type.
  enum Treatment : uint8_t {
    kOwn,  // The instruction has its own code.
    kAsTheyAre,
    kSigned,
    kUnsigned,
    kEitherSign,
  };

  Op op = Op::None;
  Treatment treatment = kOwn;
  uint8_t operand_count = 0;
  uint8_t number_count = 0;  // The operands after these are shift counts, offsets and widths.
};

struct ArithmeticRules {
  std::array<ArithmeticRule, SpvOpFwidthCoarse + 1> core;
  std::array<ArithmeticRule, GLSLstd450Count> glsl;
};

constexpr ArithmeticRule RuleFor(Op op, ArithmeticRule::Treatment treatment) {
  const ir::OpInfo& info = ir::Info(op);
  const auto count = static_cast<uint8_t>(info.operand_count);
  const int positions = info.signature == ir::Signature::Shift ? 1 : 2 * int{info.signature == ir::Signature::BitField};
  return {op, treatment, count, static_cast<uint8_t>(count - positions)};
}

// Takes the numbers of the instructions for float, signed, unsigned and bool operands. Zero stands for none.
constexpr void AddRules(std::span<ArithmeticRule> rules, Op op, const std::array<uint32_t, 4>& numbers) {
  const auto add = [&](uint32_t number, ArithmeticRule::Treatment treatment) {
    if (number != 0) rules[number] = RuleFor(op, treatment);
  };
  const ir::Signature signature = ir::Info(op).signature;
  const bool packs = signature == ir::Signature::Pack2 || signature == ir::Signature::Pack4;
  const bool differs = packs || ir::Info(op).effect == ir::Effect::Derivative || op == Op::Ldexp ||
                       op == Op::NotEqual || (op >= Op::Normalize && op <= Op::Refract);
  add(numbers[0], differs ? ArithmeticRule::kOwn : ArithmeticRule::kAsTheyAre);
  add(numbers[1], ArithmeticRule::kSigned);
  add(numbers[2], numbers[1] == numbers[2] ? ArithmeticRule::kEitherSign : ArithmeticRule::kUnsigned);
  add(numbers[3], ArithmeticRule::kAsTheyAre);
}

inline constexpr ArithmeticRules kArithmeticRules = [] {
  ArithmeticRules rules{};
  Op op = Op::None;
#define RULES_None
#define RULES_Core(f, s, u, b) AddRules(rules.core, op, {SpvOp##f, SpvOp##s, SpvOp##u, SpvOp##b});
#define RULES_Glsl(f, s, u) AddRules(rules.glsl, op, {GLSLstd450##f, GLSLstd450##s, GLSLstd450##u, 0});
#define OP(name, wgsl, form, count, signature, effect, spirv) \
  op = Op::name;                                              \
  RULES_##spirv
#include "ir/ops.def"
#undef OP
#undef RULES_Glsl
#undef RULES_Core
#undef RULES_None
  for (const uint32_t opcode : {SpvOpVectorTimesScalar, SpvOpMatrixTimesScalar})
    AddRules(rules.core, Op::Scale, {opcode});
  for (const uint32_t opcode : {SpvOpVectorTimesMatrix, SpvOpMatrixTimesVector, SpvOpMatrixTimesMatrix}) {
    AddRules(rules.core, Op::MatMul, {opcode});
  }
  AddRules(rules.glsl, Op::Round, {GLSLstd450Round});
  rules.core[SpvOpSNegate].treatment = ArithmeticRule::kOwn;
  return rules;
}();

constexpr ArithmeticRule CoreRule(uint32_t opcode) {
  return opcode < kArithmeticRules.core.size() ? kArithmeticRules.core[opcode] : ArithmeticRule{};
}

// For any treatment but kOwn. `first` is the word of the first operand.
ValueId EmitByRule(Context& r, Instruction inst, uint32_t first, ArithmeticRule rule);

// The imm of the float arithmetic or comparison that gives this id, from its decorations.
uint32_t FloatFlagsOf(Context& r, uint32_t id);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_ARITHMETIC_RULES_H_
