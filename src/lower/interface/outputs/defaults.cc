// Adds the outputs that WGSL insists on, and the values that it does not default.
// Before: a vertex stage may have no position, and a fragment stage may leave its depth unwritten on some path.
// After:  every vertex stage has a position, and a depth starts as that of the fragment.
#include <algorithm>

#include "ir/entry_edits.h"
#include "ir/rewrite.h"
#include "lower/interface/passes.h"

namespace tincture::lower {
namespace {

bool IsStoredOnEveryPath(const ir::Module& module, ir::BlockId body, ir::ValueId output) {
  bool may_return = false;
  for (const ir::ValueId value : module.Insts(body)) {
    const ir::Inst& inst = module[value];
    if (inst.op == ir::Op::Store && inst.first() == output) return !may_return;
    if (!ir::HasBlocks(inst.op)) continue;
    for (ir::BlockId block = ir::Module::FirstBlock(inst); block; block = module.blocks[block].next) {
      ir::ForEachInst(module, block, [&](ir::ValueId inner) { may_return |= module[inner].op == ir::Op::Return; });
    }
  }
  return false;
}

void AddPosition(ir::Module& module, ir::EntryPoint& entry_point) {
  ir::Builder b(module);
  b.SetSource(module.functions[entry_point.function].source);
  const ir::ValueId position = ir::AddBuiltin(b, ir::Builtin::kPosition, ir::Space::kOutput);
  const auto builtin_of = [&](ir::ValueId output) { return module.GlobalOf(output).io.builtin; };
  entry_point.outputs.insert(std::ranges::find(entry_point.outputs, ir::Builtin::kNone, builtin_of), position);
  // A w of zero is a dynamic error in WGSL. A negative one is clipped, so nothing is drawn.
  ir::AtEntry(b, entry_point, [&] { b.Store(b.Part(position, 3), b.Number(ir::kF32, -1)); });
}

}  // namespace

void AddDefaultOutputs(ir::Module& module) {
  ir::ValueId fragment_position;
  for (ir::EntryPoint& entry_point : module.entry_points) {
    if (entry_point.stage == ir::Stage::kVertex) {
      if (!ir::FindBuiltin(module, entry_point.outputs, ir::Builtin::kPosition)) AddPosition(module, entry_point);
      continue;
    }
    const ir::ValueId depth = ir::FindBuiltin(module, entry_point.outputs, ir::Builtin::kFragDepth);
    if (!depth || IsStoredOnEveryPath(module, module.functions[entry_point.function].body, depth)) continue;
    ir::Builder b(module);
    if (!fragment_position) fragment_position = ir::BuiltinInput(b, ir::Builtin::kPosition);
    ir::AtEntry(b, entry_point, [&] { b.Store(depth, b.Load(b.Part(fragment_position, 2))); });
  }
}

}  // namespace tincture::lower
