// Refuses the kinds of variable that Vulkan has and that no pass can stand in for.
// Before: the module verifies.
// After:  no instruction names an image of 64-bit texels or an input that is per vertex.
#include <algorithm>
#include <string_view>
#include <utility>

#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/limits/passes.h"

namespace tincture::lower {
namespace {

// Empty if WebGPU has its kind.
std::string_view MissingKindOf(const ir::Module& module, const ir::Global& global) {
  if (global.io.per_vertex) return "per-vertex inputs, as barycentrics have";
  if (module[global.value].space != ir::Space::kHandle) return {};
  const ir::TypeId texel = module.types[module.ResourceTypeOf(global.value)].element;
  return ir::IsInteger64(texel) ? "images of 64-bit texels" : "";
}

}  // namespace

void CheckVariableKinds(const ir::Module& module, Diagnostics& diagnostics) {
  const auto is_missing = [&](const ir::Global& global) { return !MissingKindOf(module, global).empty(); };
  if (std::ranges::none_of(module.globals, is_missing)) return;
  Table<ir::ValueId, bool> is_seen(module.insts.size());
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ForEachInst(module, module.functions[function].body, [&](ir::ValueId value) {
      for (const ir::ValueId arg : module.Args(module[value])) {
        if (module[arg].op != ir::Op::Global || std::exchange(is_seen[arg], true)) continue;
        const std::string_view kind = MissingKindOf(module, module.GlobalOf(arg));
        if (kind.empty()) continue;
        diagnostics.Unsupported(module[value].source,
                                {"WebGPU has no ", kind, ", which ", QuotedName(module, module[arg].name), " needs"});
      }
    });
  }
}

}  // namespace tincture::lower
