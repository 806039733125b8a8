// Refuses promises about which invocations run together, where an operation could tell. WGSL makes them only for
// control flow that is uniform in the whole workgroup or draw.
// Before: an entry point may list such a mode.
// After:  nothing is changed. The WGSL writer ignores modes.
#include "lower/interface/passes.h"

namespace tincture::lower {
namespace {

// What the module relies on, or nothing.
std::string_view PromiseOf(const ir::Module& module, ir::ModeKind kind) {
  const bool has_subgroups = module.MayHave(ir::Effect::Subgroup);
  switch (kind) {
    case ir::ModeKind::kSubgroupUniformControlFlow: return has_subgroups ? "subgroup-uniform control flow" : "";
    case ir::ModeKind::kMaximallyReconverges: return has_subgroups ? "maximal reconvergence" : "";
    case ir::ModeKind::kRequireFullQuads: return has_subgroups ? "full quads" : "";
    case ir::ModeKind::kQuadDerivatives: return module.MayHave(ir::Effect::Derivative) ? "derivatives by quad" : "";
    default: return "";
  }
}

}  // namespace

void CheckReconvergence(const ir::Module& module, Diagnostics& diagnostics) {
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    for (const ir::Mode& mode : entry_point.modes) {
      const std::string_view promise = PromiseOf(module, mode.kind);
      if (promise.empty()) continue;
      diagnostics.Approximate(Approximation::kReconvergence, mode.source, {"WebGPU cannot promise ", promise});
    }
  }
}

}  // namespace tincture::lower
