// Pairs each fence with a workgroup barrier that it stands beside: one that comes just before it, or that is sure to
// follow, with no access to shared memory between them. Within the workgroup, that barrier can do the fence's work.
// A subgroup barrier serves too, since it becomes the workgroup's; but in a module that may poll, only for a fence of
// its own scope. A fence that has none is lone.
#ifndef TINCTURE_LOWER_MEMORY_JOINED_FENCES_H_
#define TINCTURE_LOWER_MEMORY_JOINED_FENCES_H_

#include "base/hash_map.h"
#include "ir/module.h"

namespace tincture::lower {

class JoinedFences {
 public:
  explicit JoinedFences(const ir::Module& module);

  // "None" for a lone fence.
  ir::ValueId BarrierOf(ir::ValueId fence) const { return ir::ValueId{barriers_.Find(fence.index)}; }
  // Whether the module has subgroup barriers, and a loop that reads what could be a flag.
  bool may_poll() const { return may_poll_; }

 private:
  ir::ValueId Join(ir::BlockId block, ir::ValueId next_barrier);
  void Pair(ir::ValueId fence, ir::ValueId barrier);
  ir::ValueId Nearest(ir::ValueId barrier, ir::ValueId value) const;
  bool Separates(const ir::Inst& inst) const;

  const ir::Module& module_;
  NumberMap barriers_;
  bool may_poll_;
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_MEMORY_JOINED_FENCES_H_
