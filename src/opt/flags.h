// Gives a constant to a flag that is copied from a condition, where only one arm can see the copy:
//
//   x = c; if c { x = b; }   becomes   x = false; if c { x = b; }
//
// That is the phi of `c && b`. The condition is left with one use, so it needs no name.
#ifndef TINCTURE_OPT_FLAGS_H_
#define TINCTURE_OPT_FLAGS_H_

#include <array>
#include <span>

#include "ir/analysis/liveness.h"
#include "ir/module.h"

namespace tincture::opt {

class FlagSettler {
 public:
  // It adds the two constants, so that the module does not grow later.
  explicit FlagSettler(ir::Module& module);

  // `before` is what precedes the If in its block. The sets are those that are live at the start of each arm.
  void Settle(std::span<const ir::ValueId> before, const ir::Inst& branch, const ir::Liveness& liveness,
              const std::array<ir::Liveness::Set, 2>& live_in_arms);

 private:
  ir::Module& module_;
  std::array<ir::ValueId, 2> constants_;  // False and true.
};

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_FLAGS_H_
