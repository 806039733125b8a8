// Implements spirv/reader/arithmetic/integers.h.
#include "spirv/reader/arithmetic/integers.h"

namespace tincture::spirv {
namespace {

// A factor of a dot product, as a vector of `scalar`. A scalar operand holds four bytes.
ValueId DotFactor(Context& r, uint32_t id, bool is_signed, TypeId scalar) {
  ValueId factor = IntegerWithSign(r, id, is_signed);
  if (ir::IsScalar(r.b.TypeOf(factor))) factor = r.b.Bitcast(factor, ir::VectorOf(ir::IntegerOf(is_signed, 8), 4));
  return r.b.Convert(factor, scalar);
}

}  // namespace

ValueId IntegerWithSign(Context& r, uint32_t id, bool is_signed) {
  const ValueId value = r.values.Of(id);
  const TypeId type = ir::WithSign(r.b.TypeOf(value), is_signed);
  return type ? r.b.Convert(value, ir::ScalarOf(type)) : r.errors.Invalid({r.binary.Quote(id), " must be an integer"});
}

ValueId UnsignedWords(Context& r, uint32_t id) { return r.b.Convert(IntegerWithSign(r, id, false), ir::kU32); }

ValueId Resize(ir::Builder& b, ValueId value, bool is_signed, TypeId type) {
  const uint32_t width = ir::BitWidth(b.TypeOf(value));
  if (width < ir::BitWidth(type)) value = b.Convert(value, ir::IntegerOf(is_signed, width));
  return b.Convert(value, ir::ScalarOf(type));
}

ValueId EmitExtendedArithmetic(Context& r, Instruction inst) {
  ir::Builder& b = r.b;
  const TypeId pair = r.types.Of(inst[1]);
  const TypeId scalar = ir::ScalarOf(r.module.types.Part(pair, 0));
  const bool is_signed = inst.op() == SpvOpSMulExtended;
  const ValueId x = IntegerWithSign(r, inst[3], is_signed);
  const ValueId y = IntegerWithSign(r, inst[4], is_signed);
  ValueId low;
  ValueId high;
  if (inst.op() == SpvOpIAddCarry) {
    low = b.Emit(Op::Add, {x, y});
    high = b.Emit(Op::Less, {low, x});
  } else if (inst.op() == SpvOpISubBorrow) {
    low = b.Emit(Op::Sub, {x, y});
    high = b.Emit(Op::Less, {x, y});
  } else {
    low = b.Emit(Op::Mul, {x, y});
    high = b.Emit(Op::MulHigh, {x, y});
  }
  return b.Construct(pair, {b.Convert(low, scalar), b.Convert(high, scalar)});
}

ValueId EmitIntegerDot(Context& r, Instruction inst) {
  const bool accumulates = inst.op() >= SpvOpSDotAccSat;
  const uint32_t form = accumulates ? inst.op() - SpvOpSDotAccSat + SpvOpSDot : inst.op();
  const bool is_signed = form != SpvOpUDot;
  const TypeId result = r.types.Of(inst[1]);
  const TypeId scalar = ir::WithSign(result, is_signed);
  r.module.contents.Add(ir::Feature::kIntegerDot);
  ValueId sum =
      r.b.Emit(Op::Dot, {DotFactor(r, inst[3], is_signed, scalar), DotFactor(r, inst[4], form == SpvOpSDot, scalar)});
  if (accumulates) sum = r.b.Emit(Op::AddSat, {sum, IntegerWithSign(r, inst[5], is_signed)});
  return r.b.Convert(sum, result);
}

}  // namespace tincture::spirv
