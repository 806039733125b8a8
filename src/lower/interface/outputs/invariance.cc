// Refuses invariant outputs other than the position, which WGSL lacks, unless they are only ever given copies.
// Before: any output may be invariant.
// After:  nothing is changed. The WGSL writer marks only the position.
#include <algorithm>

#include "ir/rewrite.h"
#include "lower/interface/passes.h"

namespace tincture::lower {
namespace {

bool IsInvariantBesidePosition(const ir::Global& global) {
  return global.io.invariant && global.io.builtin != ir::Builtin::kPosition;
}

// Whether every compiler must give it the same bits, since it only moves data that the shader cannot write.
bool IsPlainCopy(const ir::Module& module, ir::ValueId value, uint32_t& budget) {
  const ir::Inst& inst = module[value];
  if (ir::IsConstant(inst.op) || inst.op == ir::Op::Override) return true;
  if (inst.op == ir::Op::Global) return inst.space == ir::Space::kInput || inst.space == ir::Space::kUniform;
  const bool moves =
      ir::IsStep(inst.op) || inst.op == ir::Op::Load || inst.op == ir::Op::Swizzle || inst.op == ir::Op::Construct;
  if (!moves || budget == 0) return false;
  --budget;
  return std::ranges::all_of(module.Args(inst), [&](ir::ValueId arg) { return IsPlainCopy(module, arg, budget); });
}

}  // namespace

void CheckInvariance(const ir::Module& module, Diagnostics& diagnostics) {
  if (std::ranges::none_of(module.globals, IsInvariantBesidePosition)) return;
  const auto check = [&](ir::ValueId value) {
    const ir::Inst& inst = module[value];
    if (inst.op != ir::Op::Store || module[inst.first()].space != ir::Space::kOutput) return;
    const ir::ValueId output = module.Root(inst.first());
    uint32_t budget = 32;
    if (!IsInvariantBesidePosition(module.GlobalOf(output)) || IsPlainCopy(module, inst.second(), budget)) return;
    const std::string_view name = module.Text(module[output].name);
    diagnostics.Approximate(
        Approximation::kInvariance, inst.source,
        {"WGSL can make only the position invariant", name.empty() ? "" : ", not '", name, name.empty() ? "" : "'"});
  };
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ir::ForEachInst(module, module.functions[function].body, check);
  }
}

}  // namespace tincture::lower
