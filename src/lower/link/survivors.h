// What the passes that make one declaration of two have in common.
#ifndef TINCTURE_LOWER_LINK_SURVIVORS_H_
#define TINCTURE_LOWER_LINK_SURVIVORS_H_

#include "ir/analysis/likeness.h"
#include "ir/module.h"

namespace tincture::lower {

inline bool HasTwoStages(const ir::Module& module) {
  return module.MayHave(ir::Feature::kLinked) && module.entry_points.size() == 2;
}

// Resources that are alike in this can be one. `type` stands for the resource's own.
ir::Likeness LikenessOfResource(const ir::Module& module, const ir::Global& global, ir::TypeId type);

// The values that take the place of others. The module may gain no values while this lasts.
class Survivors {
 public:
  explicit Survivors(ir::Module& module) : module_(module), survivors_(module.insts.size()) {}

  void Note(ir::ValueId value, ir::ValueId survivor) { survivors_[value] = survivor; }
  // The survivor also takes over what the reflection says of the global.
  void Retire(ir::Global& global, ir::ValueId survivor);
  void ReplaceUses();

 private:
  ir::Module& module_;
  Table<ir::ValueId, ir::ValueId> survivors_;
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_LINK_SURVIVORS_H_
