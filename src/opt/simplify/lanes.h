// Joins neighbouring stores to lanes of one vector, which is how glslang writes `v.xyz = e`, into one store.
// Only in memory that no other invocation sees, since the store also rewrites the other lanes.
#ifndef TINCTURE_OPT_SIMPLIFY_LANES_H_
#define TINCTURE_OPT_SIMPLIFY_LANES_H_

#include <array>

#include "opt/vocabulary.h"

namespace tincture::opt {

class LaneMerger {
 public:
  explicit LaneMerger(Builder& builder) : b_(builder) {}

  // Each is called before the instruction is listed. A store that is merged later leaves the open block again.
  void BeforeStore(ValueId store);
  void BeforeLoad(ValueId root) {
    if (root == root_) Flush();
  }
  // Before any other side effect, a jump, a nested block and the end of a block.
  void Flush() {
    if (vector_) EndRun();
  }

 private:
  void EndRun();
  bool IsWorthMerging() const;
  void UnlistStores();

  Builder& b_;
  ValueId vector_;  // The pointer that the open run stores to.
  ValueId root_;
  std::array<ValueId, 4> stores_;  // By lane.
};

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_SIMPLIFY_LANES_H_
