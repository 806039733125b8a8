// Implements ir/analysis/reach.h.
#include "ir/analysis/reach.h"

#include "ir/rewrite.h"

namespace tincture::ir {

Reach<ValueId> FindNamedValues(const Module& module) {
  Reach<ValueId> reach(module);
  for (const FunctionId function : module.CalleesFirst()) {
    reach.BeginFunction(function);
    ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      const Inst& inst = module[value];
      for (const ValueId arg : module.Args(inst)) {
        if (module[arg].op == Op::Global || module[arg].op == Op::Override) reach.Add(arg);
      }
      if (inst.op == Op::Call) reach.AddCall(FunctionId{inst.imm});
    });
  }
  return reach;
}

Table<FunctionId, Stages> FindStages(const Module& module) {
  Table<FunctionId, Stages> stages(module.functions.size());
  for (const EntryPoint& entry_point : module.entry_points) stages[entry_point.function] |= StageBit(entry_point.stage);
  const FunctionList order = module.CalleesFirst();
  for (size_t i = order.size(); i-- > 0;) {
    for (const FunctionId callee : module.functions[order[i]].callees) stages[callee] |= stages[order[i]];
  }
  return stages;
}

}  // namespace tincture::ir
