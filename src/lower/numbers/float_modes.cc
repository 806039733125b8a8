// Implements lower/numbers/float_modes.h.
#include "lower/numbers/float_modes.h"

#include "ir/numbers.h"
#include "ir/rewrite.h"

namespace tincture::lower {

void ForEachFloatOperation(ir::Module& module, absl::FunctionRef<void(ir::Inst&, FloatModes)> visit) {
  using namespace ir;
  Table<FunctionId, FloatModes> modes(module.functions.size());
  for (const EntryPoint& entry_point : module.entry_points) {
    for (const Mode& mode : entry_point.modes) modes[entry_point.function].Add(mode);
  }
  const FunctionList functions = module.CalleesFirst();
  for (size_t i = functions.size(); i-- > 0;) {
    const FloatModes own = modes[functions[i]];
    ForEachInst(module, module.functions[functions[i]].body, [&](ValueId value) {
      Inst& inst = module[value];
      if (inst.op == Op::Call) modes[FunctionId{inst.imm}].Add(own);
      if (AccuracyOf(module, inst) != Accuracy::kNoArithmetic) visit(inst, own);
    });
  }
}

}  // namespace tincture::lower
