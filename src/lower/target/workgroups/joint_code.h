// Finds the code that all invocations of a workgroup run together: barriers, and what decides whether they are reached.
#ifndef TINCTURE_LOWER_TARGET_WORKGROUPS_JOINT_CODE_H_
#define TINCTURE_LOWER_TARGET_WORKGROUPS_JOINT_CODE_H_

#include <cstdint>

#include "ir/analysis/uniformity.h"
#include "ir/module.h"

namespace tincture::lower {

// Joint are: a barrier; a call to a function that has one; a return that may skip one; an If, Loop or Switch that holds
// anything joint; and a jump out of a joint Loop or Switch, or to its next iteration.
// The module's barriers must pass WGSL's uniformity analysis.
class JointCode {
 public:
  explicit JointCode(const ir::Module& module);

  bool IsJoint(ir::ValueId statement) const { return is_joint_[statement]; }
  // These three count what it calls.
  bool Waits(ir::FunctionId function) const { return uniformity_.HasBarrier(function); }
  // Joint code is sound if the analysis finds every joint branch uniform, none follows a
  // return that is not joint, and nothing uses subgroups.
  bool IsSound(ir::FunctionId function) const { return !functions_[function].is_unsound; }
  bool HasOwnState(ir::FunctionId function) const { return functions_[function].has_own_state; }

 private:
  struct Facts {
    bool is_unsound = false;
    bool has_own_state = false;  // It names a private variable, or an id within the workgroup.
  };

  void Survey(ir::FunctionId function);
  bool Waits(const ir::Inst& inst) const;
  bool MarkWaits(ir::BlockId block, bool in_waiting_loop);
  bool MarkJumps(ir::BlockId block, ir::Op jump, bool is_target_joint);

  const ir::Module& module_;
  ir::UniformityAnalysis uniformity_;
  Table<ir::ValueId, bool> is_joint_;
  Table<ir::FunctionId, Facts> functions_;
  uint32_t waits_ahead_ = 0;  // In the text of the function that is being marked.
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_TARGET_WORKGROUPS_JOINT_CODE_H_
