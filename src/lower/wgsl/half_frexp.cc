// Before: frexp may take halves. naga gives its result an exponent of 16 bits, and then rejects that type.
// After:  it takes floats. Every half is a float with the same fraction and exponent.
#include "ir/rewrite.h"
#include "lower/wgsl/passes.h"

namespace tincture::lower {

void WidenHalfFrexp(ir::Module& module) {
  if (!module.MayHave(ir::Op::FrexpFract, ir::Op::FrexpExp)) return;
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module[value];
    const bool is_frexp = inst.op == ir::Op::FrexpFract || inst.op == ir::Op::FrexpExp;
    if (!is_frexp || ScalarOf(module.TypeOf(inst.first())) != ir::kF16) return value;
    const ir::ValueId widened = b.Convert(inst.first(), ir::kF32);
    const ir::ValueId result = inst.op == ir::Op::FrexpExp ? b.Emit(inst.op, inst.type, {widened})
                                                           : b.Convert(b.Emit(inst.op, {widened}), ir::kF16);
    module[result].name = inst.name;
    return result;
  });
}

}  // namespace tincture::lower
