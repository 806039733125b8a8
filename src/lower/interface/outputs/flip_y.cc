// Negates y in clip space, if Options::flip_y asks for it.
// Before: a vertex stage may have a position.
// After:  its y is negated wherever the stage ends.
#include "ir/entry_edits.h"
#include "lower/interface/passes.h"

namespace tincture::lower {

void FlipY(ir::Module& module, const Options& options) {
  if (!options.flip_y) return;
  ir::Builder b(module);
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    const ir::ValueId position = ir::FindBuiltin(module, entry_point.outputs, ir::Builtin::kPosition);
    if (!position) continue;
    ir::AtExits(b, entry_point, [&] {
      const ir::ValueId flipped = b.Emit(ir::Op::Negate, {b.Load(b.Part(position, 1))});
      b.Store(b.Part(position, 1), flipped);
    });
  }
}

}  // namespace tincture::lower
