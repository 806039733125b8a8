// Reads the core's arithmetic. Most of it goes by the rules; here is the rest.
#include "spirv/reader/arithmetic/arithmetic.h"

#include <array>

#include "ir/numbers.h"
#include "spirv/reader/arithmetic/integers.h"
#include "spirv/reader/arithmetic/rules.h"

namespace tincture::spirv {
namespace {

ValueId EmitSelect(Context& r, Instruction inst) {
  ir::Builder& b = r.b;
  const TypeId type = r.types.Of(inst[1]);
  const ValueId condition = r.values.Of(inst[3]);
  const ValueId if_true = r.values.Of(inst[4]);
  const ValueId if_false = r.values.Of(inst[5]);
  if (ir::IsScalarOrVector(type)) {
    const bool is_cast = b.TypeOf(condition) == ir::WithScalar(type, ir::kBool) &&
                         ir::IsSplatOf(r.module, if_false, 0) && ir::IsSplatOf(r.module, if_true, 1);
    return is_cast ? b.Convert(condition, ir::ScalarOf(type))
                   : b.Emit(Op::Select, type, {if_false, if_true, condition});
  }
  const ValueId chosen = b.Local(type, "chosen");
  const ir::BlockId then_block = b.MakeBlock([&] { b.Store(chosen, if_true); });
  b.If(condition, then_block, b.MakeBlock([&] { b.Store(chosen, if_false); }));
  return b.Load(chosen);
}

// The IR's comparisons are false for a NaN, and its NotEqual may be either.
ValueId EmitFloatComparison(Context& r, Instruction inst) {
  ir::Builder& b = r.b;
  const ValueId x = r.values.Of(inst[3]);
  const ValueId y = r.values.Of(inst[4]);
  const uint32_t flags = FloatFlagsOf(r, inst[2]);
  const auto compare = [&](Op op, ValueId left) { return b.Emit(op, r.types.Of(inst[1]), {left, y}, flags); };
  const auto unless = [&](Op opposite) { return b.Not(compare(opposite, x)); };
  switch (inst.op()) {
    case SpvOpFUnordNotEqual: return unless(Op::Equal);
    case SpvOpFUnordLessThan: return unless(Op::GreaterEqual);
    case SpvOpFUnordLessThanEqual: return unless(Op::Greater);
    case SpvOpFUnordGreaterThan: return unless(Op::LessEqual);
    case SpvOpFUnordGreaterThanEqual: return unless(Op::Less);
    default: break;
  }
  const ValueId differ = ir::IsSplatOf(r.module, y, 0)
                             ? compare(Op::Greater, b.Emit(Op::Abs, {x}))
                             : b.Emit(Op::Or, {compare(Op::Less, x), compare(Op::Greater, x)});
  return inst.op() == SpvOpFOrdNotEqual ? differ : b.Not(differ);
}

ValueId FloatValue(Context& r, uint32_t id) {
  const ValueId value = r.values.Of(id);
  return ir::IsFloat(r.b.TypeOf(value)) ? value : r.errors.Invalid({r.binary.Quote(id), " must be a float"});
}

ValueId EmitFloatConversion(Context& r, Instruction inst) {
  // By FPRoundingMode.
  constexpr std::array kRoundings = {ir::Rounding::kNearestEven, ir::Rounding::kTowardZero, ir::Rounding::kUp,
                                     ir::Rounding::kDown};
  const TypeId type = r.types.Of(inst[1]);
  const ValueId value = FloatValue(r, inst[3]);
  const std::optional<uint32_t> mode = r.binary.Decoration(inst[2], SpvDecorationFPRoundingMode);
  const bool narrows = ir::IsFloat(type) && ir::BitWidth(type) < ir::BitWidth(r.b.TypeOf(value));
  if (!mode || !narrows) return r.b.Convert(value, ir::ScalarOf(type));
  if (*mode >= kRoundings.size()) return r.errors.Invalid({"there is no rounding mode ", *mode});
  r.module.contents.Add(ir::Feature::kRoundedConversions);
  return r.b.Emit(Op::Convert, type, {value}, static_cast<uint32_t>(kRoundings[*mode]));
}

ValueId EmitConversion(Context& r, Instruction inst) {
  const uint32_t opcode = inst.op();
  const TypeId scalar = ir::ScalarOf(r.types.Of(inst[1]));
  const bool is_signed = opcode == SpvOpConvertFToS || opcode == SpvOpConvertSToF || opcode == SpvOpSConvert;
  if (opcode != SpvOpConvertFToS && opcode != SpvOpConvertFToU) {
    return r.b.Convert(IntegerWithSign(r, inst[3], is_signed), scalar);
  }
  return r.b.Convert(r.b.Convert(FloatValue(r, inst[3]), ir::WithSign(scalar, is_signed)), scalar);
}

ValueId EmitNegation(Context& r, Instruction inst) {
  const TypeId type = r.types.Of(inst[1]);
  const ValueId value = IntegerWithSign(r, inst[3], ir::IsSignedInteger(type));
  return ir::IsSignedInteger(type) ? r.b.Emit(Op::Negate, {value}) : r.b.Emit(Op::Sub, {r.b.Zero(type), value});
}

// SPIR-V takes derivatives of 32-bit floats alone, but compilers ask for those of halves too.
ValueId EmitDerivative(Context& r, Instruction inst, Op op) {
  const ValueId derivative = r.b.Emit(op, {r.b.Convert(FloatValue(r, inst[3]), ir::kF32)});
  return r.b.Convert(derivative, ir::ScalarOf(r.types.Of(inst[1])));
}

// A dot product of halves, added to a float or a half. The order and the precision are the device's to choose.
ValueId EmitMixedDot(Context& r, Instruction inst) {
  const TypeId type = r.types.Of(inst[1]);
  const auto factor = [&](uint32_t id) { return r.b.Convert(FloatValue(r, id), ir::ScalarOf(type)); };
  const ValueId products = r.b.Emit(Op::Dot, type, {factor(inst[3]), factor(inst[4])});
  return r.b.Emit(Op::Add, type, {products, FloatValue(r, inst[5])});
}

ValueId EmitOwnArithmetic(Context& r, Instruction inst, Op op) {
  switch (inst.op()) {
    case SpvOpSelect: return EmitSelect(r, inst);
    case SpvOpBitcast: return r.b.Bitcast(r.values.Of(inst[3]), r.types.Of(inst[1]));
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
    case SpvOpConvertUToF:
    case SpvOpConvertSToF:
    case SpvOpUConvert:
    case SpvOpSConvert: return EmitConversion(r, inst);
    case SpvOpFConvert: return EmitFloatConversion(r, inst);
    case SpvOpSNegate: return EmitNegation(r, inst);
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordEqual:
    case SpvOpFUnordNotEqual:
    case SpvOpFUnordLessThan:
    case SpvOpFUnordLessThanEqual:
    case SpvOpFUnordGreaterThan:
    case SpvOpFUnordGreaterThanEqual: return EmitFloatComparison(r, inst);
    case kOpFma: return EmitByRule(r, inst, 3, RuleFor(Op::FusedFma, ArithmeticRule::kAsTheyAre));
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
    case kOpFDot2MixAcc32:
    case kOpFDot2MixAcc16: return EmitMixedDot(r, inst);
    default:
      if (ir::Info(op).effect == ir::Effect::Derivative) return EmitDerivative(r, inst, op);
      return r.errors.UnsupportedInstruction(inst.op());
  }
}

}  // namespace

ValueId EmitArithmetic(Context& r, Instruction inst) {
  const ArithmeticRule rule = CoreRule(inst.op());
  return rule.treatment == ArithmeticRule::kOwn ? EmitOwnArithmetic(r, inst, rule.op) : EmitByRule(r, inst, 3, rule);
}

}  // namespace tincture::spirv
