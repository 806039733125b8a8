// WebGPU's points are one pixel. Vulkan's have no size unless the shader gives one.
//
// Before: a vertex stage with WebGPU's interface may have no point size.
// After:  it writes 1.
#include "ir/entry_edits.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {

void AddPointSize(ir::Module& module, const Options& options) {
  if (options.spirv_interface == SpirvInterface::kNative) return;
  for (ir::EntryPoint& entry : module.entry_points) {
    if (entry.stage != ir::Stage::kVertex || FindBuiltin(module, entry.outputs, ir::Builtin::kPointSize)) continue;
    ir::Builder b(module);
    const ir::ValueId size = AddBuiltin(b, ir::Builtin::kPointSize, ir::Space::kOutput);
    entry.outputs.push_back(size);
    AtEntry(b, entry, [&] { b.Store(size, b.Number(ir::kF32, 1)); });
  }
}

}  // namespace tincture::lower
