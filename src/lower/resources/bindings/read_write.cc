// Follows ResourceOptions::read_write, for hosts that share a layout with a pipeline that writes.
// Before: a storage buffer that is never written is `read`.
// After:  those that the options name are `read_write`. One that a vertex stage uses is refused.
#include <algorithm>

#include "ir/analysis/reach.h"
#include "ir/text/print.h"
#include "lower/resources/choices.h"
#include "lower/resources/passes.h"

namespace tincture::lower {

void ForceReadWrite(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (std::ranges::none_of(options.resources, &ResourceOptions::read_write)) return;
  Table<ir::ValueId, bool> is_in_vertex_stage(module.pool, module.insts.size());
  const auto note = [&](const ir::EntryPoint& entry_point, const std::vector<ir::ValueId>& used) {
    for (const ir::ValueId value : used) is_in_vertex_stage[value] |= entry_point.stage == ir::Stage::kVertex;
  };
  ForEachEntryPointReach(module, options.limits.max_instructions, diagnostics, note);

  const ResourceChoices choices(module, options);
  for (ir::Global& global : module.globals) {
    if (global.origin.role == ir::Role::kNone || !global.may_be_used || !choices.For(global.value).read_write) continue;
    const ir::Inst& variable = module[global.value];
    const std::string name = ir::QuotedName(module, variable.name);
    if (variable.space != ir::Space::kStorage) {
      diagnostics.BadOption(variable.source, {"--read-write is for storage buffers, and ", name, " is none"});
    } else if (is_in_vertex_stage[global.value]) {
      diagnostics.BadOption(variable.source, {name, " cannot be read_write, since a vertex shader uses it"},
                            {"give the vertex shader's pipeline a layout of its own"});
    } else {
      global.access = ir::Access::kReadWrite;
    }
  }
}

}  // namespace tincture::lower
