// Lets code ask whether its invocation has been demoted to a helper, which WGSL cannot.
#ifndef TINCTURE_LOWER_CONTROL_DEMOTION_H_
#define TINCTURE_LOWER_CONTROL_DEMOTION_H_

#include <string_view>

#include "ir/rewrite.h"

namespace tincture::lower {

// A private variable, which is made when it is first loaded.
class DemotionFlag {
 public:
  explicit DemotionFlag(std::string_view name) : name_(name) {}

  // "None" if nothing demotes.
  ir::ValueId Load(ir::Builder& b) {
    if (!b.module().MayHave(ir::Op::Discard)) return {};
    if (!variable_) variable_ = b.AddGlobal(ir::Space::kPrivate, ir::kBool, b.module().AddName(name_));
    return b.Load(variable_);
  }

  // After the last Load: sets it at each Discard.
  void AddStores(ir::Module& module) const {
    if (!variable_) return;
    ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
      if (module[value].op == ir::Op::Discard) b.Store(variable_, b.Bool(true));
      return value;
    });
  }

 private:
  std::string_view name_;
  ir::ValueId variable_;
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_CONTROL_DEMOTION_H_
