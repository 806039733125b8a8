// Fuses a multiplication and an addition in integer arithmetic, since WGSL's fma may round twice.
// Before: FusedFma takes any floats.
// After:  it takes only doubles, whose lowering fuses it.
#include "ir/numbers.h"
#include "lower/numbers/operation.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"
#include "polyfill/numbers.h"

namespace tincture::lower {

void LowerFusedMultiplyAdd(Module& module) {
  if (!module.MayHave(Op::FusedFma)) return;
  ReplaceOperations(module, [](Builder& b, const Operation& o) {
    if (o.op != Op::FusedFma || ScalarOf(o.type) == kF64) return o.value;
    const uint32_t width = BitWidth(o.type);
    const ValueId bits = FromParts(b, WithScalar(o.type, kU32), [&](uint32_t lane) {
      const auto operand = [&](uint32_t i) { return b.Convert(LaneOf(b, o.args[i], lane), kF32); };
      return polyfill::kDoubles.Call(b, "fma_narrow",
                                     {operand(0), operand(1), operand(2), b.U32(width), b.U32(FractionBits(o.type))});
    });
    return b.Bitcast(b.Convert(bits, ir::IntegerOf(false, width)), o.type);
  });
}

}  // namespace tincture::lower
