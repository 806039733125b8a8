// Starts a plan from the use counts, and settles the values that are in no block.
#include "wgsl/writer/plan/plan.h"

#include <algorithm>

namespace tincture::wgsl {
namespace {

// The parts of a Composite are planned before it.
void PlanComposite(const Module& module, ValueId value, Plan& plan) {
  uint32_t cost = 2;
  bool is_constant = true;
  for (const ValueId part : module.Args(module[value])) {
    is_constant = is_constant && plan[part].constant;
    cost += plan[part].cost + 1U;
  }
  plan[value].constant = is_constant;
  plan[value].cost = static_cast<uint8_t>(std::min(cost, 255U));
  if (!ir::IsVector(module.TypeOf(value))) plan.tables.push_back(value);
}

// The operations in an override's initializer are in no block, so they are printed in place.
void PlanInitializer(const Module& module, ValueId value, Plan& plan) {
  if (IsLeaf(module[value].op) || plan[value].inlined) return;
  plan[value].inlined = plan[value].constant = true;
  for (const ValueId arg : module.Args(module[value])) PlanInitializer(module, arg, plan);
}

void PlanLeaf(const Module& module, ValueId value, Plan& plan) {
  const Inst& inst = module[value];
  ValuePlan& leaf = plan[value];
  leaf.uses = plan.uses[value];
  leaf.cost = 1;
  switch (inst.op) {
    case Op::Constant: leaf.constant = HasLiteral(inst.type, inst.imm); break;
    case Op::Zero: leaf.constant = true; break;
    case Op::Composite: PlanComposite(module, value, plan); break;
    case Op::Override: {
      const ValueId initializer = module.overrides[ir::OverrideId{inst.imm}].initializer;
      const Inst& first = module[initializer];
      PlanInitializer(module, initializer, plan);
      leaf.constant = first.op != Op::Constant || HasLiteral(first.type, first.imm);
      break;
    }
    case Op::Global: leaf.escapes = inst.space >= Space::kInput && plan.uses.Escapes(value); break;
    case Op::Local: leaf.link = plan.variables.Add({.value = value, .accesses = leaf.uses}).index; break;
    default: break;
  }
  leaf.traits = leaf.constant ? kLooksConstant : 0;
}

}  // namespace

Plan::Plan(const Module& planned)
    : module(planned),
      uses(module),
      values(module.pool, module.insts.size()),
      blocks(module.pool, module.blocks.size()),
      functions(module.pool, module.functions.size()),
      variables(module.pool),
      conditionals(module.pool),
      loops(module.pool),
      statements(module.pool),
      tables(module.pool) {
  size_t locals = 0;
  for (const FunctionId function : uses.functions()) {
    functions[function].live = true;
    locals += module.functions[function].locals.size() + 1;
  }
  variables.reserve(locals + 1);
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    functions[entry_point.function].entry_point = &entry_point;
  }
  for (const ValueId leaf : uses.leaves()) PlanLeaf(module, leaf, *this);
}

ValueId OnlyOutput(const Module& module, const ir::EntryPoint& entry_point) {
  if (entry_point.outputs.size() != 1) return {};
  const ir::Io& io = module.GlobalOf(entry_point.outputs[0]).io;
  return io.blend_source ? ValueId{} : entry_point.outputs[0];
}

}  // namespace tincture::wgsl
