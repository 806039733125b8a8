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

void ForEachEntryPointReach(const Module& module, uint32_t max_instructions, Diagnostics& diagnostics,
                            absl::FunctionRef<void(const EntryPoint&, std::vector<ValueId>)> visit) {
  Reach<ValueId> reach = FindNamedValues(module);
  for (const EntryPoint& entry_point : module.entry_points) {
    visit(entry_point, reach.From(entry_point.function));
    if (reach.steps() > max_instructions) {
      return diagnostics.OverLimit(0, "the code of all entry points", "max_instructions", max_instructions);
    }
  }
}

Table<FunctionId, bool> FindFunctionsWith(const Module& module, absl::FunctionRef<bool(const Inst&)> test) {
  Table<FunctionId, bool> holds(module.pool, module.functions.size());
  for (const FunctionId function : module.CalleesFirst()) {
    ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      const Inst& inst = module[value];
      holds[function] |= inst.op == Op::Call ? holds[FunctionId{inst.imm}] : test(inst);
    });
  }
  return holds;
}

Table<FunctionId, Stages> FindStages(const Module& module) {
  Table<FunctionId, Stages> stages(module.pool, module.functions.size());
  for (const EntryPoint& entry_point : module.entry_points) stages[entry_point.function] |= StageBit(entry_point.stage);
  const FunctionList order = module.CalleesFirst();
  for (size_t i = order.size(); i-- > 0;) {
    for (const FunctionId callee : module.functions[order[i]].callees) stages[callee] |= stages[order[i]];
  }
  return stages;
}

}  // namespace tincture::ir
