// Implements lower/link/survivors.h.
#include "lower/link/survivors.h"

#include <algorithm>
#include <utility>

namespace tincture::lower {

ir::Likeness LikenessOfResource(const ir::Module& module, const ir::Global& global, ir::TypeId type) {
  const ir::Origin& origin = global.origin;
  ir::Likeness likeness(module);
  likeness.Add(module[global.value].space, type.index, global.access, global.slot.group, global.slot.binding,
               origin.role, origin.slot.group, origin.slot.binding, origin.element, origin.comparison_copy,
               origin.nearest_copy, origin.hint);
  return likeness;
}

void Survivors::Retire(ir::Global& global, ir::ValueId survivor) {
  Note(global.value, survivor);
  ir::Global& kept = module_.GlobalOf(survivor);
  kept.may_be_used |= std::exchange(global.may_be_used, false);
  kept.least_size = std::max(kept.least_size, global.least_size);
  kept.origin.uses |= global.origin.uses;
  kept.origin.users.insert(kept.origin.users.end(), global.origin.users.begin(), global.origin.users.end());
  global.origin = {};
}

void Survivors::ReplaceUses() {
  for (ir::Inst& inst : module_.insts) {
    module_.ForEachSlot(inst, [&](ir::ValueId& arg) { arg = survivors_[arg] ? survivors_[arg] : arg; });
  }
}

}  // namespace tincture::lower
