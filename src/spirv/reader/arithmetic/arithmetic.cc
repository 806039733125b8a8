// Reads arithmetic instructions and GLSL.std.450. Those that are one IR operation go by tables made from ir/ops.def;
// the rest are handed to their polyfills in spirv/reader/arithmetic/.
#include "spirv/reader/arithmetic/arithmetic.h"

#include <array>

#include "spirv/reader/arithmetic/calculator.h"
#include "spirv/reader/arithmetic/conversions.h"
#include "spirv/reader/arithmetic/floats.h"
#include "spirv/reader/arithmetic/integers.h"
#include "spirv/reader/memory/memory.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace tincture::spirv {
namespace {

using ir::Signature;

// What becomes of an instruction's operands.
enum class Treatment : uint8_t {
  kOwn,  // It has its own code.
  kAsTheyAre,
  kSigned,
  kUnsigned,
  kEitherSign,
};

struct ArithmeticRule {
  Op op = Op::None;
  Treatment treatment = Treatment::kOwn;
  uint8_t operand_count = 0;
  bool is_plain_binary = false;  // Two operands that are as wide as each other, and as an integer result.
};

struct ArithmeticRules {
  std::array<ArithmeticRule, SpvOpFwidthCoarse + 1> core;
  std::array<ArithmeticRule, GLSLstd450Count> glsl;
};

// Takes the numbers of the instructions for float, signed, unsigned and bool operands. Zero stands for none.
constexpr void AddRules(std::span<ArithmeticRule> rules, Op op, const std::array<uint32_t, 4>& numbers) {
  const ir::OpInfo& info = ir::Info(op);
  const auto add = [&](uint32_t number, Treatment treatment) {
    const bool is_plain_binary = info.operand_count == 2 && info.signature != Signature::Shift;
    if (number != 0) rules[number] = {op, treatment, static_cast<uint8_t>(info.operand_count), is_plain_binary};
  };
  const bool differs = info.signature == Signature::F32 || info.signature == Signature::FloatVector ||
                       info.signature == Signature::Pack2 || info.signature == Signature::Pack4 || op == Op::Refract ||
                       op == Op::Ldexp || op == Op::Transpose || op == Op::NotEqual;
  const bool unpacks = info.signature == Signature::Unpack2 || info.signature == Signature::Unpack4;
  add(numbers[0], differs ? Treatment::kOwn : Treatment::kAsTheyAre);
  add(numbers[1], Treatment::kSigned);
  add(numbers[2], numbers[1] == numbers[2] ? Treatment::kEitherSign : Treatment::kUnsigned);
  if (unpacks) add(numbers[2], Treatment::kOwn);
  add(numbers[3], Treatment::kAsTheyAre);
}

constexpr ArithmeticRules kArithmeticRules = [] {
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
  AddRules(rules.core, Op::Scale, {SpvOpVectorTimesScalar});
  AddRules(rules.core, Op::Scale, {SpvOpMatrixTimesScalar});
  AddRules(rules.glsl, Op::Round, {GLSLstd450Round});
  rules.core[SpvOpSNegate].treatment = Treatment::kEitherSign;
  return rules;
}();

// `first` is the word of the first operand.
Operands ReadOperands(Reader& r, Instruction inst, uint32_t first, uint32_t count) {
  Operands operands;
  for (uint32_t i = 0; i < count; ++i) operands[i] = r.values.Of(inst[first + i]);
  return operands;
}

ValueId EmitAsItIs(Reader& r, Instruction inst, uint32_t first, ArithmeticRule rule) {
  const Operands operands = ReadOperands(r, inst, first, rule.operand_count);
  return r.b.Emit(rule.op, r.types.Of(inst[1]), {operands.data(), rule.operand_count});
}

ValueId EmitOnWords(Reader& r, Instruction inst, uint32_t first, ArithmeticRule rule) {
  const TypeId result = r.types.Of(inst[1]);
  const ValueId a = r.values.Of(inst[first]);
  const ValueId b = r.values.Of(inst[first + 1]);
  const TypeId a_type = r.b.TypeOf(a);
  const TypeId b_type = r.b.TypeOf(b);
  TypeId type = a_type;
  if (rule.treatment != Treatment::kEitherSign) {
    type = ir::WithScalar(a_type, rule.treatment == Treatment::kSigned ? ir::kI32 : ir::kU32);
  } else if (a_type != b_type && !ir::IsConstant(r.module[b].op)) {
    // The choice with the fewest casts; a constant's is free.
    type = ir::IsConstant(r.module[a].op) || b_type == result ? b_type : a_type;
  }
  if (!ir::IsInteger(b_type)) return r.errors.Invalid({r.binary.Quote(inst[first + 1]), " must be an integer"});
  const auto cast = [&](ValueId value, TypeId from, TypeId to) {
    return from == to ? value : r.b.Convert(value, ir::ScalarOf(to));
  };
  const TypeId computed = ir::IsInteger(result) ? type : result;
  return cast(r.b.Emit(rule.op, computed, {cast(a, a_type, type), cast(b, b_type, type)}), computed, result);
}

ValueId EmitOnIntegers(Reader& r, Instruction inst, uint32_t first, ArithmeticRule rule) {
  const Numeric operand = r.binary.NumericOf(inst[first]);
  if (rule.is_plain_binary && operand.bits == 32 && operand.kind == Numeric::kInt)
    return EmitOnWords(r, inst, first, rule);
  const bool is_signed =
      rule.treatment == Treatment::kEitherSign ? operand.is_signed : rule.treatment == Treatment::kSigned;
  const Calculator e(r, WithSign(operand, is_signed));
  Operands operands;
  for (uint32_t i = 0; i < rule.operand_count; ++i) {
    const uint32_t id = inst[first + i];
    operands[i] = IsBitPosition(rule.op, i) ? UnsignedWords(r, id) : IntegerAs(r, id, is_signed, e.type);
  }
  const ValueId value = e.Apply(rule.op, operands);
  const Numeric result = r.binary.NumericType(inst[1]);
  // Only counts and positions of bits change width, and a position may be -1.
  return result.kind == Numeric::kInt ? Resize(r, value, e.type, true, result) : value;
}

ValueId EmitSelect(Reader& r, Instruction inst) {
  ir::Builder& b = r.b;
  const TypeId type = r.types.Of(inst[1]);
  const auto [condition, if_true, if_false, unused] = ReadOperands(r, inst, 3, 3);
  if (ir::IsScalarOrVector(type)) {
    const bool is_cast = b.TypeOf(condition) == ir::WithScalar(type, ir::kBool) &&
                         IsConstantOf(r.module, if_false, 0) && IsConstantOf(r.module, if_true, 1);
    return is_cast ? b.Convert(condition, ir::ScalarOf(type))
                   : b.Emit(Op::Select, type, {if_false, if_true, condition});
  }
  if (const Numeric numeric = r.binary.NumericType(inst[1]); numeric.is_wide_int()) {
    return Calculator(r, numeric).Apply(Op::Select, {if_false, if_true, condition});
  }
  const ValueId chosen = b.Local(type, "chosen");
  const ir::BlockId then_block = b.MakeBlock([&] { b.Store(chosen, if_true); });
  b.If(condition, then_block, b.MakeBlock([&] { b.Store(chosen, if_false); }));
  return b.Load(chosen);
}

// WGSL's comparisons are taken to be false for a NaN, and its != to be either.
ValueId EmitFloatBinary(Reader& r, Instruction inst) {
  const ValueId a = r.values.Of(inst[3]);
  const ValueId b = r.values.Of(inst[4]);
  const auto unless = [&](Op opposite) { return r.b.Not(r.b.Emit(opposite, {a, b})); };
  switch (inst.op()) {
    case SpvOpFOrdNotEqual: return OrderedNotEqual(r, a, b);
    case SpvOpFUnordEqual: return r.b.Not(OrderedNotEqual(r, a, b));
    case SpvOpFUnordNotEqual: return unless(Op::Equal);
    case SpvOpFUnordLessThan: return unless(Op::GreaterEqual);
    case SpvOpFUnordLessThanEqual: return unless(Op::Greater);
    case SpvOpFUnordGreaterThan: return unless(Op::LessEqual);
    case SpvOpFUnordGreaterThanEqual: return unless(Op::Less);
    case SpvOpFMod: return FloorMod(r, a, b);
    case SpvOpOuterProduct: return OuterProduct(r, r.types.Of(inst[1]), a, b);
    default: return r.b.Emit(Op::MatMul, r.types.Of(inst[1]), {a, b});
  }
}

// WGSL takes derivatives of f32 alone.
ValueId EmitDerivative(Reader& r, Instruction inst, Op op) {
  const ValueId derivative = r.b.Emit(op, {r.b.Convert(r.values.Of(inst[3]), ir::kF32)});
  return r.b.Convert(derivative, ir::ScalarOf(r.types.Of(inst[1])));
}

ValueId EmitOwnArithmetic(Reader& r, Instruction inst, Op op) {
  const uint32_t opcode = inst.op();
  switch (opcode) {
    case SpvOpSelect: return EmitSelect(r, inst);
    case SpvOpBitcast: return CastBits(r, inst[3], inst[1]);
    case SpvOpConvertFToU:
    case SpvOpConvertFToS: return FloatToInteger(r, inst[3], opcode == SpvOpConvertFToS, inst[1]);
    case SpvOpConvertUToF:
    case SpvOpConvertSToF: return IntegerToFloat(r, inst[3], opcode == SpvOpConvertSToF, inst[1]);
    case SpvOpUConvert:
    case SpvOpSConvert: return IntegerAs(r, inst[3], opcode == SpvOpSConvert, r.binary.NumericType(inst[1]));
    case SpvOpFConvert: {
      const TypeId scalar = ir::ScalarOf(r.types.Of(inst[1]));
      return r.b.Convert(r.values.Of(inst[3]), scalar);
    }
    case SpvOpQuantizeToF16: return QuantizeToHalf(r, r.values.Of(inst[3]));
    case SpvOpIsNan: return TestNan(r, r.values.Of(inst[3]));
    case SpvOpIsInf: return TestInfinity(r, r.values.Of(inst[3]));
    case SpvOpTranspose: return Transposed(r, r.values.Of(inst[3]));
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix:
    case SpvOpOuterProduct:
    case SpvOpFMod:
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordEqual:
    case SpvOpFUnordNotEqual:
    case SpvOpFUnordLessThan:
    case SpvOpFUnordLessThanEqual:
    case SpvOpFUnordGreaterThan:
    case SpvOpFUnordGreaterThanEqual: return EmitFloatBinary(r, inst);
    case kOpFma: return EmitAsItIs(r, inst, 3, kArithmeticRules.glsl[GLSLstd450Fma]);
    case SpvOpSMod: return EmitSignedMod(r, inst);
    case SpvOpIAddCarry:
    case SpvOpISubBorrow:
    case SpvOpUMulExtended:
    case SpvOpSMulExtended: return EmitExtendedArithmetic(r, inst);
    case SpvOpSDot:
    case SpvOpUDot:
    case SpvOpSUDot:
    case SpvOpSDotAccSat:
    case SpvOpUDotAccSat:
    case SpvOpSUDotAccSat: return EmitIntegerDot(r, inst);
    default:
      if (ir::Info(op).effect == ir::Effect::Derivative) return EmitDerivative(r, inst, op);
      return r.errors.Invalid({"opcode ", opcode, " is not arithmetic"});
  }
}

constexpr uint32_t kFirstGlslOperand = 5;

// WGSL has these for vectors alone. A scalar is a vector along the x axis.
ValueId EmitGeometric(Reader& r, Instruction inst, ArithmeticRule rule) {
  ir::Builder& b = r.b;
  const TypeId type = r.types.Of(inst[1]);
  Operands operands = ReadOperands(r, inst, kFirstGlslOperand, rule.operand_count);
  if (rule.op == Op::Refract) operands[2] = b.Convert(operands[2], ir::ScalarOf(type));
  if (!ir::IsScalar(type)) return b.Emit(rule.op, type, {operands.data(), rule.operand_count});
  if (rule.op == Op::Normalize) return b.Emit(Op::Sign, {operands[0]});
  for (uint32_t i = 0; i < (rule.op == Op::FaceForward ? 3U : 2U); ++i) {
    operands[i] = b.Construct(ir::VectorOf(type, 2), {operands[i], b.Zero(type)});
  }
  return b.Part(b.Emit(rule.op, {operands.data(), rule.operand_count}), 0);
}

ValueId EmitLdexp(Reader& r, Instruction inst) {
  const ValueId x = r.values.Of(inst[kFirstGlslOperand]);
  const Calculator e(r, WithSign(r.binary.NumericOf(inst[kFirstGlslOperand + 1]), true));
  ValueId exponent = IntegerAs(r, inst[kFirstGlslOperand + 1], true, e.type);
  if (e.type.is_wide_int()) exponent = e(Op::Clamp, {exponent, INT16_MIN, INT16_MAX});
  return r.b.Emit(Op::Ldexp, {x, Resize(r, exponent, e.type, true, IntegerOf(true, 32, e.type.lanes))});
}

// Modf and Frexp, whose second result goes through a pointer or into a struct.
ValueId EmitSplitFloat(Reader& r, Instruction inst, bool is_frexp, bool is_struct) {
  const ValueId x = r.values.Of(inst[kFirstGlslOperand]);
  const uint32_t pointer = inst[kFirstGlslOperand + 1];
  const ValueId first = r.b.Emit(is_frexp ? Op::FrexpFract : Op::ModfFract, {x});
  ValueId second;
  if (is_frexp) {
    const Numeric to =
        r.binary.NumericType(is_struct ? r.binary.Inst(inst[1])[3] : r.binary.Pointee(r.binary.TypeOf(pointer)));
    const ValueId exponent = r.b.Emit(Op::FrexpExp, ir::WithScalar(r.b.TypeOf(x), ir::kI32), {x});
    second = Resize(r, exponent, IntegerOf(true, 32, to.lanes), true, to);
  } else {
    second = r.b.Emit(Op::ModfWhole, {x});
  }
  if (is_struct) return r.b.Construct(r.types.Of(inst[1]), {first, second});
  StoreTo(r, pointer, second);
  return first;
}

ValueId EmitOwnGlsl(Reader& r, Instruction inst, ArithmeticRule rule) {
  const uint32_t number = inst[4];
  const uint32_t operand = inst[kFirstGlslOperand];
  switch (number) {
    case GLSLstd450Normalize:
    case GLSLstd450FaceForward:
    case GLSLstd450Reflect:
    case GLSLstd450Refract: return EmitGeometric(r, inst, rule);
    case GLSLstd450NMin:
    case GLSLstd450NMax: {
      const Operands operands = ReadOperands(r, inst, kFirstGlslOperand, 2);
      return PickNumber(r, number == GLSLstd450NMin ? Op::Min : Op::Max, operands[0], operands[1]);
    }
    case GLSLstd450NClamp: {
      const Operands operands = ReadOperands(r, inst, kFirstGlslOperand, 3);
      return ClampNumber(r, operands[0], operands[1], operands[2]);
    }
    case GLSLstd450MatrixInverse: return InverseMatrix(r, r.values.Of(operand));
    case GLSLstd450Ldexp: return EmitLdexp(r, inst);
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct: return EmitSplitFloat(r, inst, false, number == GLSLstd450ModfStruct);
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct: return EmitSplitFloat(r, inst, true, number == GLSLstd450FrexpStruct);
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32: return CastBits(r, operand, inst[1]);
    case GLSLstd450PackSnorm4x8:
    case GLSLstd450PackUnorm4x8:
    case GLSLstd450PackSnorm2x16:
    case GLSLstd450PackUnorm2x16:
    case GLSLstd450PackHalf2x16:
      return Wrap(r, r.b.Emit(rule.op, {r.values.Of(operand)}), r.binary.NumericType(inst[1]));
    case GLSLstd450UnpackSnorm4x8:
    case GLSLstd450UnpackUnorm4x8:
    case GLSLstd450UnpackSnorm2x16:
    case GLSLstd450UnpackUnorm2x16:
    case GLSLstd450UnpackHalf2x16: return r.b.Emit(rule.op, {UnsignedWords(r, operand)});
    default: return r.errors.Invalid({"GLSL.std.450 has no instruction ", number});
  }
}

}  // namespace

ValueId EmitArithmetic(Reader& r, Instruction inst) {
  const auto& rules = kArithmeticRules.core;
  const ArithmeticRule rule = inst.op() < rules.size() ? rules[inst.op()] : ArithmeticRule{};
  if (rule.treatment == Treatment::kOwn) return EmitOwnArithmetic(r, inst, rule.op);
  if (rule.treatment != Treatment::kAsTheyAre) return EmitOnIntegers(r, inst, 3, rule);
  return EmitAsItIs(r, inst, 3, rule);
}

ValueId EmitGlsl(Reader& r, Instruction inst) {
  const auto& rules = kArithmeticRules.glsl;
  const ArithmeticRule rule = inst[4] < rules.size() ? rules[inst[4]] : ArithmeticRule{};
  if (rule.treatment == Treatment::kAsTheyAre) return EmitAsItIs(r, inst, kFirstGlslOperand, rule);
  if (rule.treatment == Treatment::kOwn) return EmitOwnGlsl(r, inst, rule);
  return EmitOnIntegers(r, inst, kFirstGlslOperand, rule);
}

}  // namespace tincture::spirv
