// A depth-first search with a stack of its own. What it visits first ends up last, so from each header it goes to the
// merge block, then to the continue target, and then to the branch's targets from the last to the first.
#include "spirv/cfg/order.h"

#include <algorithm>
#include <utility>

namespace tincture::spirv {

void FindStructuredOrder(const Branches& branches, TableStorage<NodeId>& order) {
  struct Step {
    NodeId node;
    bool is_leaving = false;
  };
  TableStorage<Step> stack(branches.pool());
  stack.push_back({Cfg::kEntry, false});
  Table<NodeId, bool> seen(branches.pool(), branches.block_count() + 1);
  const auto push = [&](uint32_t label) {
    if (const NodeId node = branches.NodeOf(label); node && !seen[node]) stack.push_back({node, false});
  };
  order.clear();
  order.reserve(branches.block_count());
  while (!stack.empty()) {
    const auto [node, is_leaving] = stack.pop_back();
    if (is_leaving) order.push_back(node);
    if (std::exchange(seen[node], true)) continue;
    stack.push_back({node, true});
    branches.ForEachLabel(node, push);
    const Instruction merge = branches.Merge(node);
    if (merge.op() == SpvOpLoopMerge) push(merge[2]);
    push(merge[1]);
  }
  std::ranges::reverse(order);
}

}  // namespace tincture::spirv
