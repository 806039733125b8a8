// Leaves an override only the outermost length of a workgroup variable, as WGSL demands.
// Before: the rows of a workgroup array, at any depth, may be sized by overrides. They are only ever indexed.
// After:  the dimensions down to the last such one are a single one, whose length is their product.
#include <algorithm>
#include <vector>

#include "ir/idioms.h"
#include "ir/rewrite.h"
#include "lower/specialization/passes.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::ValueId;

bool IsSizedLate(const ir::Module& module, ir::TypeId type) {
  return (module.types[type].flags & ir::kHasOverrideArray) != 0;
}

ir::TypeId FlatTypeOf(ir::Builder& b, ValueId variable) {
  ir::Module& module = b.module();
  b.SetSource(module[variable].source);
  ir::TypeId type = module.TypeOf(variable);
  ValueId length;
  for (; IsSizedLate(module, type); type = module.types[type].element) {
    length = length ? b.Emit(Op::Mul, {length, LengthOf(b, type)}) : LengthOf(b, type);
  }
  const std::string_view name = module.Text(module[variable].name);
  const ir::NameId wish = module.AddName(name.empty() ? "size" : StrCat({name, "_size"}));
  return module.types.OverrideArray(type, b.AddOverride(ir::kU32, wish, length));
}

// The position in the flat array of what `pointer` points to, counted in such things.
ValueId FlatPosition(ir::Builder& b, ValueId pointer) {
  const ir::Inst step = b.module()[pointer];
  const ValueId index = b.Convert(step.second(), ir::kU32);
  if (b.module()[step.first()].op == Op::Global) return index;
  const ValueId start = b.Emit(Op::Mul, {FlatPosition(b, step.first()), LengthOf(b, b.TypeOf(step.first()))});
  return b.Emit(Op::Add, {start, index});
}

}  // namespace

void FlattenLateArrays(ir::Module& module) {
  const auto has_late_rows = [&](const ir::Global& global) {
    return IsSizedLate(module, module.types[module.TypeOf(global.value)].element);
  };
  if (module.overrides.size() == 1 || std::ranges::none_of(module.globals, has_late_rows)) return;
  Table<ir::GlobalId, bool> is_flattened(module.globals.size());
  ir::Builder outside(module);
  for (const ir::Global& global : module.globals) {
    if (!has_late_rows(global)) continue;
    const ir::TypeId flat = FlatTypeOf(outside, global.value);
    module[global.value].type = flat;
    is_flattened[ir::GlobalId{module[global.value].imm}] = true;
  }
  ir::Rewrite(module, [&](ir::Builder& b, ValueId value) {
    const ir::Inst inst = module[value];
    if (inst.op != Op::Index || inst.space != ir::Space::kWorkgroup) return value;
    const ValueId root = module.Root(value);
    if (!is_flattened[ir::GlobalId{module[root].imm}] || !IsSizedLate(module, module.TypeOf(inst.first())))
      return value;
    return IsSizedLate(module, inst.type) ? ValueId{} : b.Index(root, FlatPosition(b, value));
  });
}

}  // namespace tincture::lower
