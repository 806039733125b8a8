// Puts push constants where the options want them.
// Before: they are in the immediate space, with a layout that suits a uniform buffer.
// After:  they are a uniform or a read-only storage buffer. Or they stay, and hold no array.
#include <algorithm>

#include "ir/text/print.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

// A type too large to search is taken to hold one.
bool HoldsArray(const ir::Types& types, ir::TypeId type, uint32_t& budget) {
  if (budget == 0 || types[type].kind == ir::TypeKind::kArray) return true;
  --budget;
  return std::ranges::any_of(types.Members(type),
                             [&](const ir::Member& member) { return HoldsArray(types, member.type, budget); });
}

void RefuseImmediateArrays(const ir::Module& module, Diagnostics& diagnostics) {
  for (const ir::Global& global : module.globals) {
    const ir::Inst& variable = module[global.value];
    uint32_t budget = 1024;
    if (variable.space != ir::Space::kImmediate || !global.may_be_used) continue;
    if (!HoldsArray(module.types, variable.type, budget)) continue;
    const std::string subject = global.origin.name ? " " + QuotedVariable(module, global.origin) : "";
    diagnostics.BadOption(variable.source, {"push constants", subject, " need an array, and immediate data holds none"},
                          {"use --push-constants uniform or storage"});
  }
}

}  // namespace

void MovePushConstants(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const auto is_pushed = [&](const ir::Global& global) { return module[global.value].space == ir::Space::kImmediate; };
  if (std::ranges::none_of(module.globals, is_pushed)) return;
  if (options.compat_tint || options.push_constants == PushConstants::kImmediate) {
    return RefuseImmediateArrays(module, diagnostics);
  }
  const ir::Space space = options.push_constants == PushConstants::kStorage ? ir::Space::kStorage : ir::Space::kUniform;
  for (ir::Inst& inst : module.insts) {
    if (inst.space == ir::Space::kImmediate) inst.space = space;
  }
}

}  // namespace tincture::lower
