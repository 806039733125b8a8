// Implements lower/numbers/float_modes.h.
#include "lower/numbers/float_modes.h"

#include "ir/numbers.h"
#include "ir/rewrite.h"
#include "lower/numbers/vocabulary.h"

namespace tincture::lower {

void ForEachFloatOperation(Module& module, absl::FunctionRef<void(Inst&, FloatModes)> visit) {
  Table<FunctionId, FloatModes> modes(module.pool, module.functions.size());
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    for (const ir::Mode& mode : entry_point.modes) modes[entry_point.function].Add(mode);
  }
  const ir::FunctionList functions = module.CalleesFirst();
  for (size_t i = functions.size(); i-- > 0;) {
    const FloatModes own = modes[functions[i]];
    ForEachInst(module, module.functions[functions[i]].body, [&](ValueId value) {
      Inst& inst = module[value];
      if (inst.op == Op::Call) modes[FunctionId{inst.imm}].Add(own);
      if (AccuracyOf(module, inst) != ir::Accuracy::kNoArithmetic) visit(inst, own);
    });
  }
}

}  // namespace tincture::lower
