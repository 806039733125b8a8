// Before: FrexpExp may take halves. naga gives that exponent a 16-bit type, and then rejects every use of it.
// After:  it takes floats. Every half is a float with the same exponent.
#include "ir/rewrite.h"
#include "lower/wgsl/passes.h"

namespace tincture::lower {

void WidenHalfFrexp(ir::Module& module) {
  if (!module.MayHave(ir::Op::FrexpExp)) return;
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module[value];
    if (inst.op == ir::Op::FrexpExp && ScalarOf(module.TypeOf(inst.first())) == ir::kF16) {
      const ir::ValueId widened = b.Convert(inst.first(), ir::kF32);
      module[value].slots[0] = widened;
    }
    return value;
  });
}

}  // namespace tincture::lower
