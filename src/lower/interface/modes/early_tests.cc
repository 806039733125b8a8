// Removes early fragment tests, which WGSL cannot force.
// Before: a fragment entry point may list them, and post-depth coverage.
// After:  none does, and one that did has no depth output, since early tests ignore it. That is exact unless the
//         shader discards, writes memory or sets its coverage, or reads its coverage after the tests.
#include <algorithm>
#include <vector>

#include "ir/analysis/reach.h"
#include "ir/io.h"
#include "lower/interface/passes.h"

namespace tincture::lower {
namespace {

// Whether it would show, or fail to show, for a fragment that the tests reject.
bool ShowsOrderOfTests(const ir::Module& module, const ir::Inst& inst) {
  if (inst.op == ir::Op::Store) {
    const ir::Space space = module[inst.first()].space;
    if (space == ir::Space::kOutput) {
      return module.GlobalOf(module.Root(inst.first())).io.builtin == ir::Builtin::kSampleMask;
    }
    return space != ir::Space::kFunction && space != ir::Space::kPrivate;
  }
  const bool is_harmless =
      inst.op == ir::Op::Fence || inst.op == ir::Op::SubgroupBarrier || inst.op == ir::Op::AtomicLoad;
  return Info(inst.op).effect == ir::Effect::Write && !is_harmless;
}

bool IsAboutTests(const ir::Mode& mode) {
  return mode.kind == ir::ModeKind::kEarlyFragmentTests || mode.kind == ir::ModeKind::kPostDepthCoverage;
}

}  // namespace

void LowerEarlyTests(ir::Module& module, Diagnostics& diagnostics) {
  const auto tests_early = [](const ir::EntryPoint& entry) { return std::ranges::any_of(entry.modes, IsAboutTests); };
  if (std::ranges::none_of(module.entry_points, tests_early)) return;
  const Table<ir::FunctionId, bool> shows_order =
      FindFunctionsWith(module, [&](const ir::Inst& inst) { return ShowsOrderOfTests(module, inst); });
  for (ir::EntryPoint& entry_point : module.entry_points) {
    if (const ir::Mode* early = entry_point.Find(ir::ModeKind::kEarlyFragmentTests)) {
      if (shows_order[entry_point.function]) {
        diagnostics.Approximate(Approximation::kEarlyFragmentTests, early->source,
                                {"WGSL cannot force early fragment tests"});
      }
      std::erase(entry_point.outputs, ir::FindBuiltin(module, entry_point.outputs, ir::Builtin::kFragDepth));
    }
    const ir::Mode* post_depth = entry_point.Find(ir::ModeKind::kPostDepthCoverage);
    const ir::ValueId coverage = ir::FindBuiltin(module, entry_point.inputs, ir::Builtin::kSampleMask);
    if (post_depth != nullptr && coverage && module.GlobalOf(coverage).may_be_used) {
      diagnostics.Unsupported(post_depth->source, {"WebGPU has no post-depth coverage"});
    }
    std::erase_if(entry_point.modes, IsAboutTests);
  }
}

}  // namespace tincture::lower
