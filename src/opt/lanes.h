// Joins neighbouring stores to lanes of one vector, which is how glslang writes `v.xyz = e`, into one store.
// Only in memory that no other invocation sees, since the store also rewrites the other lanes.
#ifndef TINCTURE_OPT_LANES_H_
#define TINCTURE_OPT_LANES_H_

#include <array>

#include "ir/builder.h"
#include "opt/variables.h"

namespace tincture::ir {

class LaneMerger {
 public:
  LaneMerger(Builder& builder, Variables& variables) : b_(builder), variables_(variables) {}

  // Each is called before the instruction is listed. A store that is merged later becomes Op::None.
  void BeforeStore(ValueId store);
  void BeforeLoad(ValueId root) {
    if (root == root_) Flush();
  }
  // Before a call, a jump, a nested block and the end of a block.
  void Flush() {
    if (vector_) EndRun();
  }

 private:
  void EndRun();
  bool IsWorthMerging() const;

  Builder& b_;
  Variables& variables_;
  ValueId vector_;  // The pointer that the open run stores to.
  ValueId root_;
  std::array<ValueId, 4> stores_;  // By lane.
};

}  // namespace tincture::ir

#endif  // TINCTURE_OPT_LANES_H_
