// Keeps the rules that Vulkan has about workgroups and the IR lacks, for an input that breaks them.
//
// Before: an atomic or a fence in any stage may have the workgroup's scope, and a workgroup may not divide into quads.
// After:  outside compute shaders that scope is the device's, which promises more. Such a workgroup is refused.
#include <algorithm>

#include "ir/analysis/reach.h"
#include "ir/memory_order.h"
#include "ir/rewrite.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {
namespace {

// A size that the host sets is the host's to get right.
void CheckDerivativeGroups(const ir::Module& module, const ir::EntryPoint& entry, Diagnostics& diagnostics) {
  const auto size = [&](size_t axis) { return module.ScalarBits(entry.workgroup_size[axis]).value_or(4); };
  for (const ir::Mode& mode : entry.modes) {
    if ((mode.kind == ir::ModeKind::kDerivativeGroupQuads && (size(0) % 2 != 0 || size(1) % 2 != 0)) ||
        (mode.kind == ir::ModeKind::kDerivativeGroupLinear && (size(0) * size(1) * size(2)) % 4 != 0))
      diagnostics.Invalid(mode.source, {"the workgroup does not divide into the groups that derivatives need"});
  }
}

void WidenWorkgroupScope(ir::Inst& inst) {
  ir::MemoryOrder order = ir::MemoryOrder::Unpack(inst.imm);
  if (!HasMemoryOrder(inst.op) || order.scope != ir::Scope::kWorkgroup) return;
  order.scope = ir::Scope::kDevice;
  inst.imm = order.Pack();
}

}  // namespace

void FitWorkgroupRules(ir::Module& module, Diagnostics& diagnostics) {
  for (const ir::EntryPoint& entry : module.entry_points) CheckDerivativeGroups(module, entry, diagnostics);
  const auto has_storage = [&](const ir::Global& global) { return module[global.value].space == ir::Space::kStorage; };
  if (!module.MayHave(ir::Op::Fence, ir::Op::SubgroupBarrier, ir::Op::TexelPointer, ir::Op::WordsAt) &&
      std::ranges::none_of(module.globals, has_storage))
    return;
  const Table<ir::FunctionId, ir::Stages> stages = FindStages(module);
  for (const ir::FunctionId function : module.CalleesFirst()) {
    if (stages[function] == StageBit(ir::Stage::kCompute)) continue;
    ForEachInst(module, module.functions[function].body,
                [&](ir::ValueId value) { WidenWorkgroupScope(module[value]); });
  }
}

}  // namespace tincture::lower
