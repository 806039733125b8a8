// Gives WGSL's results to the arithmetic that SPIR-V leaves undefined for some operands. Constant operands that are
// harmless get no guard.
#include <algorithm>
#include <bit>
#include <optional>

#include "base/half.h"
#include "spirv/writer/harden.h"

namespace tincture::spirv::writer {
namespace {

using ir::Builder;
using ir::Op;
using ir::TypeId;
using ir::ValueId;

// Keeps these helpers apart from any of the same name that the module already has.
constexpr uint64_t kHardeningVariant = uint64_t{1} << 63;
constexpr uint32_t kLowestInteger = 0x80000000;
constexpr uint32_t kMinusOne = 0xFFFFFFFF;

std::optional<uint32_t> LaneBits(const ir::Module& module, ValueId value, uint32_t lane) {
  if (module[value].op == Op::Composite) value = module.Arg(value, lane);
  if (module[value].op == Op::Zero) return 0;
  if (module[value].op == Op::Constant) return module[value].imm;
  return std::nullopt;
}

bool IsConstantWhere(const ir::Module& module, ValueId value, bool (*test)(uint32_t bits)) {
  for (uint32_t lane = 0; lane < ir::Lanes(module.TypeOf(value)); ++lane) {
    const std::optional<uint32_t> bits = LaneBits(module, value, lane);
    if (!bits || !test(*bits)) return false;
  }
  return true;
}

double NumberOf(TypeId scalar, uint32_t bits) {
  if (scalar == ir::kF32) return std::bit_cast<float>(bits);
  if (scalar == ir::kF16) return HalfToFloat(bits);
  return scalar == ir::kI32 ? static_cast<double>(static_cast<int32_t>(bits)) : static_cast<double>(bits);
}

ValueId Equals(Builder& b, ValueId value, uint32_t bits) {
  return b.Emit(Op::Equal, {value, b.Bits(b.TypeOf(value), bits)});
}

ValueId Divide(Builder& b, Op op, ValueId lhs, ValueId rhs) {
  if (op == Op::Div || !IsSignedInteger(b.TypeOf(lhs))) return b.Emit(op, {lhs, rhs});
  // Vulkan leaves OpSRem undefined when either operand is negative.
  return b.Emit(Op::Sub, {lhs, b.Emit(Op::Mul, {b.Emit(Op::Div, {lhs, rhs}), rhs})});
}

ValueId BuildDivision(Builder& b, Op op, TypeId type) {
  const ValueId lhs = b.Param(type, "lhs");
  const ValueId rhs = b.Param(type, "rhs");
  ValueId undefined = Equals(b, rhs, 0);
  if (IsSignedInteger(type)) {
    const ValueId overflows = b.Emit(Op::And, {Equals(b, lhs, kLowestInteger), Equals(b, rhs, kMinusOne)});
    undefined = b.Emit(Op::Or, {undefined, overflows});
  }
  return Divide(b, op, lhs, b.Emit(Op::Select, {rhs, b.Bits(type, 1), undefined}));
}

// The bounds are the last integers that the float type holds too. NaN fails the first test.
ValueId BuildConversion(Builder& b, TypeId from, TypeId to) {
  const bool is_half = ScalarOf(from) == ir::kF16;
  double lowest = 0;
  double highest = 4294967040.0;
  if (IsSignedInteger(to)) {
    lowest = is_half ? -65504.0 : -2147483648.0;
    highest = 2147483520.0;
  }
  ValueId value = b.Param(from, "value");
  const ValueId low = b.Number(from, lowest);
  const ValueId high = b.Number(from, is_half ? 65504.0 : highest);
  value = b.Emit(Op::Select, {low, value, b.Emit(Op::GreaterEqual, {value, low})});
  value = b.Emit(Op::Select, {high, value, b.Emit(Op::LessEqual, {value, high})});
  return b.Emit(Op::Convert, to, {value});
}

}  // namespace

ValueId GuardDivision(Builder& b, ValueId value) {
  const ir::Module& module = b.module();
  const ir::Inst inst = module[value];
  if (!IsInteger(inst.type)) return value;
  const ValueId lhs = module.Arg(inst, 0);
  const ValueId rhs = module.Arg(inst, 1);
  const bool is_safe =
      IsConstantWhere(module, rhs, [](uint32_t bits) { return bits != 0; }) &&
      (!IsSignedInteger(inst.type) || IsConstantWhere(module, rhs, [](uint32_t bits) { return bits != kMinusOne; }));
  ValueId result;
  if (is_safe) {
    result = Divide(b, inst.op, lhs, rhs);
  } else {
    const ir::FunctionId helper =
        b.Helper(inst.op == Op::Div ? "tint_div" : "tint_mod", kHardeningVariant | inst.type.index,
                 [&] { return BuildDivision(b, inst.op, inst.type); });
    result = b.Call(helper, {lhs, rhs});
  }
  b.module()[result].name = inst.name;
  return result;
}

ValueId GuardShift(Builder& b, ValueId value) {
  ir::Module& module = b.module();
  const ValueId count = module.Arg(value, 1);
  const auto is_in_range = [](uint32_t bits) { return bits < 32; };
  const bool is_masked = module[count].op == Op::And && IsConstantWhere(module, module.Arg(count, 1), is_in_range);
  if (is_masked || IsConstantWhere(module, count, is_in_range)) return value;
  const ValueId masked = b.Emit(Op::And, {count, b.Bits(b.TypeOf(count), 31)});
  module.Args(module[value])[1] = masked;
  return value;
}

ValueId GuardBitField(Builder& b, ValueId value) {
  ir::Module& module = b.module();
  const uint32_t first = module[value].arg_count - 2U;
  ValueId offset = module.Arg(value, first);
  ValueId count = module.Arg(value, first + 1);
  if (module[offset].op == Op::Constant && module[count].op == Op::Constant) {
    const uint32_t start = std::min(module[offset].imm, 32U);
    offset = b.U32(start);
    count = b.U32(std::min(module[count].imm, 32 - start));
  } else {
    const ValueId width = b.U32(32);
    offset = b.Emit(Op::Min, {offset, width});
    count = b.Emit(Op::Min, {count, b.Emit(Op::Sub, {width, offset})});
  }
  module.Args(module[value])[first] = offset;
  module.Args(module[value])[first + 1] = count;
  return value;
}

ValueId GuardConversion(Builder& b, ValueId value) {
  const ir::Inst inst = b.module()[value];
  const ValueId operand = b.module().Arg(inst, 0);
  const TypeId from = b.TypeOf(operand);
  if (!IsFloat(from) || !IsInteger(inst.type)) return value;
  const ir::FunctionId helper =
      b.Helper(IsSignedInteger(inst.type) ? "tint_to_i32" : "tint_to_u32", kHardeningVariant | from.index,
               [&] { return BuildConversion(b, from, inst.type); });
  const ValueId result = b.Call(helper, {operand});
  b.module()[result].name = inst.name;
  return result;
}

ValueId GuardClamp(Builder& b, ValueId value) {
  const ir::Module& module = b.module();
  const ir::Inst inst = module[value];
  const ValueId low = module.Arg(inst, 1);
  const ValueId high = module.Arg(inst, 2);
  for (uint32_t lane = 0; lane < Lanes(inst.type); ++lane) {
    const std::optional<uint32_t> from = LaneBits(module, low, lane);
    const std::optional<uint32_t> to = LaneBits(module, high, lane);
    if (from && to && NumberOf(ScalarOf(inst.type), *from) <= NumberOf(ScalarOf(inst.type), *to)) continue;
    const ValueId result = b.Emit(Op::Min, {b.Emit(Op::Max, {module.Arg(inst, 0), low}), high});
    b.module()[result].name = inst.name;
    return result;
  }
  return value;
}

}  // namespace tincture::spirv::writer
