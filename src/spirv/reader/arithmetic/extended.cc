// Reads the extended instruction sets that compute numbers.
#include <array>

#include "spirv/reader/arithmetic/arithmetic.h"
#include "spirv/reader/arithmetic/integers.h"
#include "spirv/reader/arithmetic/rules.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kFirstExtendedOperand = 5;

ValueId EmitGeometric(Context& r, Instruction inst, ArithmeticRule rule) {
  const TypeId type = r.types.Of(inst[1]);
  if (ir::IsScalar(type)) r.module.contents.Add(ir::Feature::kScalarGeometry);
  std::array<ValueId, 3> operands;
  for (uint32_t i = 0; i < rule.operand_count; ++i) operands[i] = r.values.Of(inst[kFirstExtendedOperand + i]);
  if (rule.op == Op::Refract) operands[2] = r.b.Convert(operands[2], ir::ScalarOf(type));
  return r.b.Emit(rule.op, type, {operands.data(), rule.operand_count}, FloatFlagsOf(r, inst[2]));
}

ValueId EmitLdexp(Context& r, Instruction inst) {
  ir::Builder& b = r.b;
  const ValueId x = r.values.Of(inst[kFirstExtendedOperand]);
  ValueId exponent = IntegerWithSign(r, inst[kFirstExtendedOperand + 1], true);
  if (const TypeId type = b.TypeOf(exponent); ir::IsInteger64(type)) {
    exponent = b.Emit(Op::Clamp, {exponent, b.Number(type, INT16_MIN), b.Number(type, INT16_MAX)});
  }
  return b.Emit(Op::Ldexp, {x, b.Convert(exponent, ir::kI32)});
}

// Modf and Frexp, whose second result goes into a struct or through a pointer.
ValueId EmitSplitFloat(Context& r, Instruction inst, absl::FunctionRef<void(uint32_t, ValueId)> store) {
  const bool is_frexp = inst[4] == GLSLstd450Frexp || inst[4] == GLSLstd450FrexpStruct;
  const bool is_struct = inst[4] == GLSLstd450ModfStruct || inst[4] == GLSLstd450FrexpStruct;
  const TypeId type = r.types.Of(inst[1]);
  const ValueId x = r.values.Of(inst[kFirstExtendedOperand]);
  const uint32_t pointer = inst[kFirstExtendedOperand + 1];
  const ValueId first = r.b.Emit(is_frexp ? Op::FrexpFract : Op::ModfFract, {x});
  ValueId second;
  if (is_frexp) {
    const TypeId to = is_struct ? r.module.types.Part(type, 1) : r.types.Of(r.binary.Pointee(r.binary.TypeOf(pointer)));
    second = r.b.Convert(r.b.Emit(Op::FrexpExp, ir::WithScalar(r.b.TypeOf(x), ir::kI32), {x}), ir::ScalarOf(to));
  } else {
    second = r.b.Emit(Op::ModfWhole, {x});
  }
  if (is_struct) return r.b.Construct(type, {first, second});
  store(pointer, second);
  return first;
}

}  // namespace

ValueId EmitGlsl(Context& r, Instruction inst, absl::FunctionRef<void(uint32_t, ValueId)> store) {
  const auto& rules = kArithmeticRules.glsl;
  const ArithmeticRule rule = inst[4] < rules.size() ? rules[inst[4]] : ArithmeticRule{};
  if (rule.treatment != ArithmeticRule::kOwn) return EmitByRule(r, inst, kFirstExtendedOperand, rule);
  switch (inst[4]) {
    case GLSLstd450Normalize:
    case GLSLstd450FaceForward:
    case GLSLstd450Reflect:
    case GLSLstd450Refract: return EmitGeometric(r, inst, rule);
    case GLSLstd450Ldexp: return EmitLdexp(r, inst);
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct:
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct: return EmitSplitFloat(r, inst, store);
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32: return r.b.Bitcast(r.values.Of(inst[kFirstExtendedOperand]), r.types.Of(inst[1]));
    case GLSLstd450PackSnorm4x8:
    case GLSLstd450PackUnorm4x8:
    case GLSLstd450PackSnorm2x16:
    case GLSLstd450PackUnorm2x16:
    case GLSLstd450PackHalf2x16: {
      const ValueId packed = r.b.Emit(rule.op, {r.values.Of(inst[kFirstExtendedOperand])});
      return r.b.Reinterpret(packed, r.types.Of(inst[1]));
    }
    default: return r.errors.Invalid({"GLSL.std.450 has no instruction ", inst[4]});
  }
}

// The instructions are min, max and mid, each for floats, unsigned and signed integers.
ValueId EmitTrinaryMinMax(Context& r, Instruction inst) {
  const uint32_t number = inst[4] - 1;
  if (number >= 9) return r.errors.Invalid({"SPV_AMD_shader_trinary_minmax has no instruction ", inst[4]});
  ir::Builder& b = r.b;
  const auto operand = [&](uint32_t i) {
    const uint32_t id = inst[kFirstExtendedOperand + i];
    return number % 3 == 0 ? r.values.Of(id) : IntegerWithSign(r, id, number % 3 == 2);
  };
  const auto [x, y, z] = std::array{operand(0), operand(1), operand(2)};
  const Op op = number < 3 ? Op::Min : Op::Max;
  const ValueId result =
      number < 6 ? b.Emit(op, {b.Emit(op, {x, y}), z})
                 : b.Emit(Op::Max, {b.Emit(Op::Min, {x, y}), b.Emit(Op::Min, {b.Emit(Op::Max, {x, y}), z})});
  return b.Reinterpret(result, ir::ScalarOf(r.types.Of(inst[1])));
}

}  // namespace tincture::spirv
