// glslang emits findMSB and findLSB at every width, but GLSL.std.450 has them only for 32 bits.
//
// Before: FirstLeadingBit and FirstTrailingBit may have any width.
// After:  they have 32 bits.
#include "lower/numbers/operation.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {
namespace {

ir::ValueId SearchInWords(ir::Builder& b, const Operation& o) {
  using ir::Op;
  if ((o.op != Op::FirstLeadingBit && o.op != Op::FirstTrailingBit) || BitWidth(o.type) == 32) return o.value;
  const auto search = [&](ir::ValueId bits, ir::TypeId word) {
    return b.Convert(b.Emit(o.op, {b.Convert(bits, word)}), ir::kI32);
  };
  const auto shifted = [&](ir::ValueId bits, uint32_t count) {
    return b.Emit(Op::ShiftRight, {bits, b.Bits(WithScalar(o.type, ir::kU32), count)});
  };
  const bool is_signed = IsSignedInteger(o.type);
  ir::ValueId bits = o.args[0];
  if (BitWidth(o.type) < 32) return b.Convert(search(bits, ir::IntegerOf(is_signed, 32)), ScalarOf(o.type));
  const bool leads = o.op == Op::FirstLeadingBit;
  if (leads && is_signed) bits = b.Emit(Op::Xor, {bits, shifted(bits, 63)});
  const ir::ValueId low = search(bits, ir::kU32);
  // A word with no such bit gives -1, which stays -1, and loses as the lowest signed or the highest unsigned number.
  const ir::ValueId high = b.Emit(Op::Or, {search(shifted(bits, 32), ir::kU32), b.Bits(b.TypeOf(low), 32)});
  const ir::ValueId found =
      leads ? b.Emit(Op::Max, {low, high}) : b.Emit(Op::Min, {b.Convert(low, ir::kU32), b.Convert(high, ir::kU32)});
  return b.Convert(b.Convert(found, ir::kI32), ScalarOf(o.type));
}

}  // namespace

void SearchBitsInWords(ir::Module& module) {
  if (module.MayHave(ir::Op::FirstLeadingBit, ir::Op::FirstTrailingBit)) ReplaceOperations(module, SearchInWords);
}

}  // namespace tincture::lower
