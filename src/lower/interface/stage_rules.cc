// Refuses the inputs and outputs that WebGPU lacks and that no pass could replace.
// Before: each location has one variable.
// After:  there are at most 8 clip distances, and blend sources are a pair unless the module is linked. Nothing
//         is changed.
#include "lower/interface/passes.h"

namespace tincture::lower {
namespace {

constexpr uint32_t kMaxClipDistances = 8;

bool HasLoneBlendSource(const ir::Module& module, const ir::EntryPoint& entry_point) {
  uint32_t colours = 0;
  uint32_t sources = 0;
  bool are_alike = true;
  ir::TypeId type;
  for (const ir::ValueId output : entry_point.outputs) {
    const ir::Io& io = module.GlobalOf(output).io;
    if (io.builtin != ir::Builtin::kNone) continue;
    ++colours;
    sources += io.blend_source ? 1 : 0;
    are_alike &= io.location == 0 && (!type || type == module.TypeOf(output));
    type = module.TypeOf(output);
  }
  return sources != 0 && (sources != 2 || colours != 2 || !are_alike);
}

}  // namespace

void CheckBlendSources(const ir::Module& module, const ir::EntryPoint& fragment, Diagnostics& diagnostics) {
  if (!HasLoneBlendSource(module, fragment)) return;
  diagnostics.Unsupported(module.functions[fragment.function].source,
                          {"dual-source blending in WebGPU needs just two colour outputs, of one type, at location 0"},
                          {"--link with one format in --color-targets drops the others and evens out the lanes"});
}

void CheckStageRules(const ir::Module& module, Diagnostics& diagnostics) {
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (entry_point.stage == ir::Stage::kFragment && !module.MayHave(ir::Feature::kLinked)) {
      CheckBlendSources(module, entry_point, diagnostics);
    }
    for (const ir::ValueId output : entry_point.outputs) {
      const bool clips = module.GlobalOf(output).io.builtin == ir::Builtin::kClipDistances;
      if (!clips || module.types[module.TypeOf(output)].count <= kMaxClipDistances) continue;
      diagnostics.Unsupported(module[output].source, {"WebGPU has at most ", kMaxClipDistances, " clip distances"});
    }
  }
}

}  // namespace tincture::lower
