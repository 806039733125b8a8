// Implements ir/narrow_kinds.h.
#include "ir/narrow_kinds.h"

namespace tincture::ir {

NarrowKindTable::NarrowKindTable(const Module& module) {
  if (!module.MayHave(kHasF16, kHasNarrowInteger)) return;
  kinds_.resize(module.types.size());
  for (TypeId type{1}; type.index < kinds_.size(); ++type.index) {
    kinds_[type.index] = NarrowKindOf(type) | kinds_[module.types[type].element.index];
    for (const Member& member : module.types.Members(type)) kinds_[type.index] |= kinds_[member.type.index];
  }
}

}  // namespace tincture::ir
